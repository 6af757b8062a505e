import gzip
import json
import random
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import x25519

from firmware import mac
from firmware.commands import ROLL
from firmware.journal.records import KEY_PURPOSE
from host_tools.extract.auditing import audit_extract
from host_tools.extract.signing_key import FILE_NAME, public_text, signing_key
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from tests.host_tools.audit.forging import up_to_the_seven
from tests.support.cli import lammer, lammer_here
from tests.support.journals import alter, new_journal

RELEASE = Path(__file__).parents[2] / "releases" / "0.1.0"
OUTSIDE = ("audit", "--extract", "x", "--public-key", "host.pem")


@pytest.fixture(autouse=True)
def office(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert lammer_here("public-key", "-o", "host.pem").returncode == 0


@pytest.fixture
def makers():
    """Two tables in audit.db, which stays open as a sync keeps it."""
    with Database(Path("audit.db"), create=True) as database:
        both = SimpleNamespace(first=new_journal(database), last=new_journal(database, 1))
        both.first.play(100)
        both.last.play(100)
        yield both


def extract(output="x"):
    return lammer_here("extract", "--db", "audit.db", "-o", output)


def both_audits():
    """The outside audit's JSON, once it is seen to say all that the inside one says."""
    assert (made := extract()).returncode == 0, made.stderr
    inside, outside = (lammer_here(*how, "--json") for how in (("audit", "--db=audit.db"), OUTSIDE))
    assert outside.returncode == inside.returncode
    result = json.loads(outside.stdout)
    for journal in result["journals"]:
        assert "word of the host" in journal["notes"].pop(0)
    assert result == json.loads(inside.stdout)
    return result


def test_it_passes_with_no_key_at_hand_and_leaves_nothing_behind(makers, tmp_path):
    assert both_audits()["verdict"] == "pass"
    (home := tmp_path / "home").mkdir()
    done = lammer(*OUTSIDE, env={"HOME": str(home), "TMPDIR": str(home)})
    assert done.returncode == 0 and "All holds" in done.stdout and "2 journals" in done.stdout
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("table", ["craps-all", "asia-poker"])
def test_a_database_of_the_first_release(table):
    stored = gzip.decompress((RELEASE / table / "audit.db.gz").read_bytes())
    Path("audit.db").write_bytes(stored)
    facts = json.loads((RELEASE / table / "facts.json").read_bytes())
    KeyStore().add(bytes.fromhex(facts["test_key"]))
    assert both_audits()["verdict"] == "pass"
    assert Path("audit.db").read_bytes() == stored


def test_the_format_is_as_documented(makers):
    extract()
    line, _, rest = Path("x").read_bytes().partition(b"\n")
    pem.load_pem_public_key(Path("host.pem").read_bytes()).verify(rest[:64], line + b"\n")
    name, version, _, size, digest = line.decode().split()
    assert (name, version, rest[64:79]) == ("lammer-extract", "1", b"SQLite format 3")
    assert (int(size), digest) == (len(rest[64:]), sha256(rest[64:]).hexdigest())


def test_any_change_is_a_finding(makers):
    extract()
    good, chance = Path("x").read_bytes(), random.Random(1)
    places = [*range(300), *chance.sample(range(len(good)), 100), len(good) - 1]
    changed = [good[:n] + bytes([good[n] ^ 1 << n % 8]) + good[n + 1 :] for n in places]
    cut = [good[:n] for n in (0, 1, 50, 150, 4096, len(good) - 1)]
    for bad in (*changed, *cut, good + b"\n", b"\n" + good, good * 2):
        Path("x").write_bytes(bad)
        (whole,) = audit_extract(Path("x"), Path("host.pem"))
        assert [finding.check for finding in whole.findings] == ["extract"]
    done = lammer_here(*OUTSIDE)
    assert (done.returncode, done.stderr) == (1, "") and "FAILED" in done.stdout


def test_another_hosts_key_fails(makers):
    extract()
    lammer_here("public-key", "-o", "host.pem", "--keys", "elsewhere")
    done = lammer_here(*OUTSIDE)
    assert done.returncode == 1 and "another key" in done.stdout


def test_it_may_come_down_a_pipe_and_so_is_read_only_once(makers):
    extract()
    with subprocess.Popen(["cat", "x"], stdout=subprocess.PIPE) as cat:
        done = lammer("audit", "--extract=/dev/stdin", "--public-key=host.pem", stdin=cat.stdout)
    assert done.returncode == 0


def test_an_unusable_public_key_or_a_missing_file_cannot_run(makers):
    assert lammer_here(*OUTSIDE).returncode == 2
    extract()
    other_kind = public_text(x25519.X25519PrivateKey.generate().public_key()).encode()
    secret = (KeyStore().folder / FILE_NAME).read_bytes()
    for text in (b"", b"\xff" * 40, other_kind, secret, bytes(2000), None):
        Path("host.pem").unlink() if text is None else Path("host.pem").write_bytes(text)
        done = lammer_here(*OUTSIDE)
        assert done.returncode == 2 and "host.pem" in done.stderr and "internal" not in done.stderr


@pytest.mark.parametrize(
    "arguments", [OUTSIDE[:1], OUTSIDE[:3], (*OUTSIDE, "--db=a"), (*OUTSIDE, "--resume")]
)
def test_options_that_do_not_go_together(arguments):
    done = lammer_here(*arguments)
    assert done.returncode == 2 and "either --db" in done.stderr


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("UPDATE records SET raw = zeroblob(20) WHERE journal = 2 AND number = 50", "record 50 "),
        ("UPDATE records SET raw = x'' WHERE number = 1", "record 1 "),
        ("UPDATE records SET number = -1 WHERE number = 9", "record -1 "),
        ("UPDATE records SET number = 1 << 40 WHERE number = 9", f"record {1 << 40} "),
        ("UPDATE statements SET text = text || ' ' WHERE journal = 2", "fails its signature"),
        ("UPDATE journals SET key_id = '0123456789abcdef' WHERE id = 2", "no key"),
        ("DELETE FROM journals WHERE id = 2", "no journal"),
        ("CREATE TABLE notes (text)", "altered"),
    ],
)
def test_the_host_does_not_sign_what_fails_the_keys(makers, script, cause):
    Path("x").write_text("an earlier extract")
    alter("audit.db", script)
    done = extract()
    assert done.returncode == 2 and cause in done.stderr
    assert Path("x").read_text() == "an earlier extract" and not list(Path().glob(".lammer-*"))


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM records WHERE number BETWEEN 40 AND 45",
        "DELETE FROM records WHERE number = 1",
        "DELETE FROM records WHERE number > 90",
        "DELETE FROM statements",
        "INSERT INTO records VALUES (1, 5000, zeroblob(20))",
        "INSERT INTO set_aside VALUES (1, 5, 'forked', x'00')",
        "DELETE FROM records; DELETE FROM statements; DELETE FROM journals",
    ],
)
def test_what_needs_no_key_is_found_outside_too(makers, script):
    alter("audit.db", script)
    assert both_audits()["verdict"] == "findings"


def test_a_wrong_payout_that_the_table_signed_is_found_outside():
    def overpay(_, outcomes):
        outcomes.returned[outcomes.count - 1] += 100

    with Database(Path("audit.db"), create=True) as database:
        up_to_the_seven(maker := new_journal(database))
        assert maker.submit(ROLL, 3, 4, tamper=overpay)
        maker.sync()
    assert both_audits()["findings"][0]["check"] == "outcome"


def test_no_key_is_in_it_even_if_one_was_once_in_the_database(makers):
    key = makers.first.key
    alter(
        "audit.db",
        "PRAGMA secure_delete = OFF; CREATE TABLE t (k);"
        f"INSERT INTO t VALUES ('{key.hex()}'); DROP TABLE t; PRAGMA wal_checkpoint",
    )
    assert key.hex().encode() in Path("audit.db").read_bytes()
    extract()
    derived = [mac.Mac(key).of(purpose) for purpose in (KEY_PURPOSE, b"statement")]
    content = Path("x").read_bytes()
    for secret in (key, *derived, signing_key(KeyStore()).private_bytes_raw()):
        assert secret not in content and secret.hex().encode() not in content


def test_it_is_of_one_moment_while_a_sync_writes(makers):
    stop, counts = threading.Event(), []

    def sync():
        while not stop.wait(0.002):
            makers.first.play(makers.first.journal.number + 1)

    with ThreadPoolExecutor() as pool:
        syncing = pool.submit(sync)
        try:
            for _ in range(3):
                assert extract().returncode == 0
                result = json.loads(lammer_here(*OUTSIDE, "--json").stdout)
                assert result["verdict"] == "pass"
                counts.append(result["journals"][0]["records"])
        finally:
            stop.set()
        syncing.result(30)
    assert counts[0] < counts[-1]


def test_the_signing_key_is_private_and_made_once(tmp_path):
    keys = KeyStore(tmp_path / "new")
    with ThreadPoolExecutor(8) as pool:
        made = {key.private_bytes_raw() for key in pool.map(signing_key, [keys] * 8)}
    (path,) = keys.folder.iterdir()
    assert len(made) == 1 and path.stat().st_mode & 0o777 == 0o600


def test_a_damaged_or_exposed_signing_key_is_refused_and_kept(makers):
    path = KeyStore().folder / FILE_NAME
    path.write_text("damaged")
    assert "Restore it" in extract().stderr and path.read_text() == "damaged"
    path.chmod(0o644)
    assert "chmod 600" in extract().stderr


@pytest.mark.parametrize("command", [("extract", "--db", "audit.db"), ("public-key",)])
def test_neither_writes_over_a_key_or_the_database(makers, command):
    for path in (*KeyStore().folder.iterdir(), "audit.db", "keys", "nowhere/x"):
        done = lammer_here(*command, "-o", path)
        assert done.returncode == 2 and str(path) in done.stderr
    assert both_audits()["verdict"] == "pass"


def test_a_lock_is_a_finding_until_it_is_mended(makers):
    makers.first.sync(locked="LOCKED F07 JOURNAL DAMAGED", meters=None, number=0)
    assert [each["check"] for each in both_audits()["findings"]] == ["locked"]
    makers.first.sync()
    result = both_audits()
    assert result["verdict"] == "pass" and "F07" in result["journals"][0]["notes"][0]
