"""What a slow network does to a phone's careful placements: `python -m tests.studies.slow_network`.

A scripted player lowers a stone at a tight spot, steers against what the phone shows, and lets go once that
shows a touch. Each spot is played directly, and through a local proxy that adds 100 ms with jitter each way.
"""

import argparse
import os
import random
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from time import monotonic, sleep

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from desk import RealTimeDesk
from scripted_phones import ScriptedPhone

from kluster3d.app import routes
from kluster3d.formats.scene import Scene
from kluster3d.game.look_ahead import at_rest
from kluster3d.model.geometry import MM
from kluster3d.model.loop import Loop
from kluster3d.model.random_stream import RandomStream
from kluster3d.party.addresses import Address
from kluster3d.party.party import Party
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.rules.deal import face_up
from kluster3d.rules.difficulty import new_game_values
from kluster3d.runtime.cache import cache_folder
from kluster3d.tactics.crowding import crowded
from kluster3d.tactics.position import FLAT, Position
from kluster3d.tactics.sites import open_sites

DELAYS_S = (0.07, 0.13)
_REACTION_S = 0.2
_STEERING = 0.6  # of the stone's distance from the spot
_TIGHT = (0.5, 0.95)  # chances of being clean, by the map


def proxy_to(port):
    """Gives the port of a proxy that holds everything back, and keeps its order."""
    listener = socket.create_server(("127.0.0.1", 0))

    def take(source, waiting):
        with suppress(OSError):
            while data := source.recv(65536):
                waiting.put((monotonic() + random.uniform(*DELAYS_S), data))

    def give(target, waiting):
        with suppress(OSError):
            while True:
                due_s, data = waiting.get()
                sleep(max(0, due_s - monotonic()))
                target.sendall(data)

    def serve():
        near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for source, target in ((near, far), (far, near)):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            waiting = SimpleQueue()
            Thread(target=take, args=(source, waiting), daemon=True).start()
            Thread(target=give, args=(target, waiting), daemon=True).start()

    Thread(target=serve, daemon=True).start()
    return listener.getsockname()[1]


def tight_spot(number):
    """Gives a crowded table, and a spot for the stone that comes to hand."""
    scene = crowded(Scene(**new_game_values(["Mover", "Other"], 0, "classic", None)), draw=number)
    record = at_rest(GameRecord(set_up(scene)))
    stone = record.available[0]
    face = next(face for face in FLAT if face.pole == face_up(0, 0, stone))
    position = Position.of(record)
    sites = open_sites(position, stone, face)
    is_clear = Loop(np.array(record.end.layout.cord)).clearances(sites.spots) > 17 * MM
    spots = sites.spots[is_clear & (sites.chances > _TIGHT[0]) & (sites.chances < _TIGHT[1])]
    return (record, spots[RandomStream("spot", number).index(len(spots))] / MM) if len(spots) else None


def faults(desk, phones, name, record, spot):
    game = record.setup.scene.game.with_values(players=(name, "Other"))
    phone = phones[name]
    last_turn = phone.state.get("turn")

    def frame():
        desk.frame(1 / 60)
        for one in phones.values() if random.random() < 0.2 else ():
            one.say(do="ping")

    desk.shell.router.open(
        routes.GameRoute(GameRecord(replace(record.setup, scene=record.setup.scene.with_values(game=game))))
    )
    while phone.state.get("turn") == last_turn or not (phone.state.get("hand") and phone.state.get("held")):
        frame()
    table = desk.screen.table
    phone.act("lower", at_mm=spot.tolist())
    seen = []
    while not (table.record.turns or table.frame.faults):
        frame()
        seen.append((monotonic(), phone.state))
        known = [state for at_s, state in seen if at_s < monotonic() - _REACTION_S]
        if known and (hand := known[-1].get("hand")) and known[-1]["held"]["at"][2] < 40:
            phone.act("aim", at_mm=(spot + _STEERING * (spot - known[-1]["held"]["at"][:2])).tolist())
            if hand["touches"]:
                phone.act("release")
    return bool(table.frame.faults or table.record.turns[0].faults)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spots", type=int, default=40)
    spots = list(islice(filter(None, map(tight_spot, count())), parser.parse_args(arguments).spots))
    desk = RealTimeDesk((320, 240))
    desk.shell.settings = desk.shell.settings.with_values(kluster_replay=False)
    party = desk.shell.party = Party(Address("127.0.0.1"))
    port = party.address.port
    phones = {
        "Near": ScriptedPhone(party.url),
        "Far": ScriptedPhone(party.url.replace(f":{port}/", f":{proxy_to(port)}/")),
    }
    for name, phone in phones.items():
        phone.say(do="join", name=name)
    results = np.array([[faults(desk, phones, name, *spot) for name in phones] for spot in spots])
    near, far = results.sum(axis=0)
    print(f"Of {len(spots)} placements, {near} fault directly and {far} through the proxy.")
    desk.shell.router.quit()
    desk.shell.end_party()
    desk.shell.engine.close()


if __name__ == "__main__":
    with TemporaryDirectory() as home:  # Its games are kept apart from the user's.
        cache_folder().mkdir(parents=True, exist_ok=True)
        Path(home, "cache").symlink_to(cache_folder())
        os.environ["KLUSTER3D_HOME"] = home
        main()
