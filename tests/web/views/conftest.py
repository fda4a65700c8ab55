import os
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from scripts.chromium import NOT_FOUND, find_chromium
from tests.support.browsers import Browsers
from tests.web.views.staging import SMALL, bundle, stage


@pytest.fixture(scope="session")
def bundled(tmp_path_factory):
    return bundle(tmp_path_factory.mktemp("views"))


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_browsers():
    """Starting Chromium takes longer than any of these tests."""
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NOT_FOUND)
    async with async_playwright() as playwright, AsyncExitStack() as stack:
        yield Browsers(stack, playwright)


@pytest_asyncio.fixture(loop_scope="module")
async def staging(shared_browsers, bundled):
    async def start(*shape, **options):
        return await stage(await shared_browsers.device(*shape, **options), bundled)

    yield start
    while shared_browsers.devices:
        device = shared_browsers.devices.pop()
        await device.context.close()
        assert not device.errors


@pytest_asyncio.fixture(loop_scope="module")
async def phone(staging):
    return await staging(viewport=SMALL)
