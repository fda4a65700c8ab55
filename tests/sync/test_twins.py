"""Two runs of one profile, on real meshes."""

import pytest

from sync.twins import COPY_WAS_STOPPED, Twin
from tests.support.meshes import all_linked, member, new_room, until

__all__ = ["member"]


async def pair(member):
    ana, ben, room = member(), member(), new_room()
    await ana.mesh.open(room)
    await ben.mesh.join(room.code, ana.mesh.address)
    await all_linked(ana, ben)
    return ana, ben, room


async def test_the_second_run_is_refused_and_the_first_keeps_its_link(member):
    ana, ben, room = await pair(member)
    with pytest.raises(Twin):
        await member(ben.identity).mesh.join(room.code, ana.mesh.address)
    assert ana.events == ["linked"] and ben.mesh.trouble == str(COPY_WAS_STOPPED)

    resumed = member(ben.identity)
    await resumed.mesh.open(room, [ana.mesh.address])
    await until(lambda: resumed.mesh.twins.found)
    assert not resumed.events and not ben.mesh.twins.found


async def test_a_member_cannot_stop_a_laptop_by_saying_that_it_has_a_twin(member):
    ana, ben, _ = await pair(member)
    lies = []

    async def lie(new, old):
        lies.append(new.run)
        return ben.identity.sign("twin", b"an earlier run")

    ana.mesh.twins.proof_for = lie
    ana.mesh.drop(ben.id)
    await until(lambda: len(lies) > 2)
    assert not ben.mesh.twins.found
