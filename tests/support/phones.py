"""Guests whose browsers are devices."""

import asyncio
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.support.callers import until


async def seated(table, browsers, name="Ben", **options):
    phone = await browsers.phone(table.reach.url, has_keys=True, reduced_motion="reduce", **options)
    await phone.join(name)
    await until(lambda: name in table.names)
    return phone


def seat_of(table, name):
    return next(seat for seat in table.snapshot.seats if seat.name == name)


async def start(table, *phones):
    for phone in phones:
        await phone.tap("ready")
    await table.start()


async def add_questions(phone, content, name="quiz.csv"):
    await phone.tap("import")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    await phone.field("file").set_input_files(file)


async def write_draft(phone, title):
    """Returns once it is stored, which is before it is shown."""
    await phone.field("title").fill(title)
    await expect(phone.page.locator("body .card", has_text=title).first).to_be_attached()


@asynccontextmanager
async def frozen(phone):
    """As a locked phone: nothing runs, and its sockets die with no word to the laptop."""
    await phone.page.evaluate("""() => {
      for (const socket of sockets) socket.onmessage = socket.onclose = socket.send = () => {};
      window.WebSocket = class extends WebSocket {
        send(data) { if (!window.isFrozen) super.send(data); }
      };
      window.isFrozen = true;
    }""")
    session = await phone.context.new_cdp_session(phone.page)
    await session.send("Page.setWebLifecycleState", {"state": "frozen"})
    yield
    await session.send("Page.setWebLifecycleState", {"state": "active"})
    await phone.page.evaluate("window.isFrozen = false, dispatchEvent(new Event('online'))")


async def all_play(*phones):
    await asyncio.gather(*(phone.play() for phone in phones))
