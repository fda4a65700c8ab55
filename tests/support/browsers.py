"""Real Chromium as phones and screens. Where there is none, tests are skipped, and fail in CI."""

import asyncio
import os
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import TimeoutError as PageTimeout
from playwright.async_api import async_playwright, expect

from scripts.chromium import LOCKDOWN, NOT_FOUND, PHONE, TELEVISION, find_chromium, launch
from scripts.obvious import NEXT_BUTTON, RESULTS

PATIENCE_MS = 60_000
# All that the laptop sends passes through JSON.parse once it is decrypted.
_WIRETAP = """
const parse = JSON.parse;
JSON.parse = (text, ...rest) => (window.heard(text), parse(text, ...rest));
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { sockets.push(super(url)); }
};
"""

expect.set_options(timeout=PATIENCE_MS)


class Device:
    """One browser, with storage of its own. `page` is its latest tab."""

    def __init__(self, context):
        self.context = context
        self.page = None
        self.received = []
        """The text of every message, decrypted."""
        self.frames = []
        """As somebody who listens to the Wi-Fi has them."""
        self.requests = []
        self.errors = []

    async def open(self, url):
        """In a new tab."""
        self.page = page = await self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note_a_breach)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", self._tap)
        await page.goto(url)
        return self

    async def join(self, name):
        await self.page.fill("input[name=name]", name)
        await self.page.press("input[name=name]", "Enter")
        return self

    def button(self, act, value=None):
        which = "" if value is None else f'[data-value="{value}"]'
        return self.page.locator(f'[data-act="{act}"]{which}:visible').first

    def field(self, id):
        return self.page.locator(f'[data-field="{id}"]').first

    async def tap(self, act, value=None):
        """Wherever it is: those that have no room on a phone are behind More."""
        button, more = self.button(act, value), self.page.locator(".dock [aria-label=More]")
        sheet = self.page.get_by_role("dialog", name="More")
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while not await button.count():
                await more.evaluate_all("(all) => all[0]?.click()")
                if not await sheet.locator(f'[data-act="{act}"]').count():
                    await sheet.evaluate_all("(all) => all[0]?.click()")
        await button.click()

    async def choose(self, *labels):
        """In one prompt after another."""
        for label in labels:
            await self.page.locator("dialog [data-value]", has_text=label).first.click()

    async def from_the_menu(self, *labels):
        await self.tap("menu")
        await self.choose(*labels)

    async def say(self, words):
        await self.from_the_menu("Talk")
        await self.field("prompt").fill(words)
        await self.field("prompt").press("Enter")

    async def stroke(self):
        """With a finger, from the top of the pad downwards."""
        box = await self.field("drawing").bounding_box()
        session = await self.context.new_cdp_session(self.page)
        for step, kind in enumerate(("Start", "Move", "Move", "Move", "End"), 1):
            at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] * step / 5}
            touches = [] if kind == "End" else [at]
            await session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )

    async def hand(self):
        """What its cards say, once it has been dealt."""
        cards = self.page.locator(".hand li")
        await expect(cards.nth(2).locator("button")).to_be_visible()
        await expect(cards.filter(has_not=self.page.locator("button"))).to_have_count(0)
        return await cards.all_text_contents()

    async def play(self):
        """Presses the obvious button until the results are up."""
        while not await self.page.locator(RESULTS).count():
            waiting = f"() => ({NEXT_BUTTON})() || document.querySelector('{RESULTS}')"
            try:
                button = await self.page.wait_for_function(waiting, polling=50)
            except PageTimeout:
                shown = await self.page.locator("body").aria_snapshot()
                pytest.fail(f"The page has nothing to press:\n{shown}", pytrace=False)
            await button.evaluate("(button) => button.click()")

    async def shows(self, words):
        await expect(self.page.locator("body")).to_contain_text(words)

    def _tap(self, socket):
        socket.on("framereceived", lambda frame: self.frames.append(frame))
        socket.on("framesent", lambda frame: self.frames.append(frame))

    def _note_a_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


class Browsers:
    def __init__(self, stack, playwright):
        self._stack, self._playwright = stack, playwright
        self._chromium = None
        self.devices = []

    async def start(self, laptop=None):
        """On that machine of a virtual LAN, or else kept to loopback."""
        self._chromium = await self._stack.enter_async_context(launch(self._playwright, laptop))

    async def device(self, shape=PHONE, *, has_keys=False, **options):
        """Unless it `has_keys`, it has no WebAssembly, and so takes a hosted seat."""
        if self._chromium is None:
            await self.start()
        context = await self._chromium.new_context(**shape | options)
        context.set_default_timeout(PATIENCE_MS)
        self.devices.append(device := Device(context))
        await context.expose_function("heard", lambda text: device.received.append(text))
        await context.add_init_script(_WIRETAP)
        if not has_keys:
            await context.add_init_script(LOCKDOWN)
        return device

    async def phone(self, url, **options):
        return await (await self.device(**options)).open(url)

    async def screen(self, url, **options):
        return await (await self.device(TELEVISION, **options)).open(url)


@pytest.fixture
async def browsers():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NOT_FOUND)
    async with async_playwright() as playwright, AsyncExitStack() as stack:
        yield (browsers := Browsers(stack, playwright))
    assert not [error for device in browsers.devices for error in device.errors]
