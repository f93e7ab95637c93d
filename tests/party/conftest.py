import pytest
from party_desk import PartyDesk


@pytest.fixture
def desk(monkeypatch):
    desk = PartyDesk(monkeypatch)
    desk.shell.change_settings(kluster_replay=False)
    yield desk
    desk.close()
