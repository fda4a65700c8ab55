"""The views in Chromium, shown pages that a test has made. The address is no secure context."""

import subprocess
from pathlib import Path

import msgspec
import pytest

from p2pblank.web.messages import Welcome
from scripts.build_page import CLIENT

IN_CHROMIUM = [pytest.mark.end_to_end, pytest.mark.asyncio(loop_scope="module")]
SMALL = {"width": 360, "height": 640}
_ESBUILD = next(CLIENT.glob("node_modules/@esbuild/*/**/esbuild*"), None)


def bundle(folder):
    entry = Path(__file__).with_name("staged.jsx").read_bytes()
    flags = ["--bundle", "--loader=jsx", "--loader:.woff=dataurl", "--log-level=error"]
    flags += ["--jsx=automatic", "--jsx-import-source=preact", f"--outfile={folder}/page.js"]
    subprocess.run([_ESBUILD, *flags], input=entry, cwd=CLIENT, check=True)
    (folder / "index.html").write_bytes((CLIENT / "src" / "index.html").read_bytes())
    return folder


async def stage(device, folder):
    photos = {}

    async def answer(route):
        name = route.request.url.rpartition("/")[2] or "index.html"
        if (folder / name).exists():
            await route.fulfill(path=folder / name)
        else:
            await route.fulfill(body=photos.get(name, b""))

    await device.context.route("http://laptop.test/**", answer)
    await device.open("http://laptop.test/")
    return Staged(device, photos)


class Staged:
    def __init__(self, device, photos):
        self.page, self.button, self.field = device.page, device.button, device.field
        self.photos = photos
        """JPEGs by their hashes."""

    async def show(self, page, role="player", invitation=None, **state):
        """It allows for every act so far, unless `pending` says otherwise."""
        state = {"page": page, "standing": Welcome(role, invitation), "pending": 0} | state
        await self.page.evaluate("json => show(JSON.parse(json))", _json(state))

    async def acts(self, count=0):
        """Those since the last call, once there are so many."""
        await self.page.wait_for_function("count => acts.length >= count", arg=count)
        return [tuple(act) for act in await self.page.evaluate("acts.splice(0)")]

    async def at_rest(self):
        """Animations have ended, and the photos in sight have been drawn."""
        await self.page.evaluate(
            """async () => {
                await document.fonts.ready;
                for (const each of document.getAnimations()) {
                    if (each.effect.getTiming().iterations === 1) each.finish();
                }
                for (const _ of [1, 2]) {
                    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
                    await Promise.all(loads);
                }
            }"""
        )


def _json(state):
    return msgspec.json.encode(state).decode()
