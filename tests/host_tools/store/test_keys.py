import os

import pytest

from host_tools.errors import UserError
from host_tools.store.keys import KeyStore, MissingKey, key_id

KEY = bytes(range(32))


@pytest.fixture
def key_file():
    KeyStore().add(KEY)
    return KeyStore().folder / f"{key_id(KEY)}.key"


def test_a_key_is_kept_for_its_owner_alone(key_file):
    assert KeyStore().get(key_id(KEY)) == KEY
    assert key_file.stat().st_mode & 0o777 == 0o600
    key_file.chmod(0o644)
    with pytest.raises(UserError, match="chmod 600"):
        KeyStore().get(key_id(KEY))


@pytest.mark.parametrize("text", ["", "not hex", "00" * 32])
def test_a_file_with_other_contents_is_refused(key_file, text):
    key_file.write_text(text)
    with pytest.raises(UserError, match="does not hold the key"):
        KeyStore().get(key_id(KEY))


@pytest.mark.parametrize("wanted", ["0" * 16, "", "not an ID"])
def test_an_unknown_id(key_file, wanted):
    with pytest.raises(MissingKey):
        KeyStore().get(wanted)


def test_a_key_is_flushed_with_every_name_that_leads_to_it(tmp_path, monkeypatch):
    folder = tmp_path / "new" / "keys"
    path = folder / f"{key_id(KEY)}.key"
    flushed = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: flushed.append((os.fstat(fd).st_ino, path.exists()))
    )

    KeyStore(folder).add(KEY)

    assert flushed[0] == (path.stat().st_ino, False)
    assert set(flushed[1:]) == {(each.stat().st_ino, True) for each in path.parents[:3]}
