from firmware import commands
from firmware.commands import Command
from firmware.journal import records
from firmware.outcomes import Outcomes
from host_tools.web.history import History
from tests.support.tables import CRAPS, table_file


def raw(number, kind, *fields):
    out = memoryview(bytearray(64))
    body = records.encode(out, number, 0, Command().set(kind, commands.HOST, *fields), Outcomes(0))
    return bytes(out[: body + records.TAG_BYTES])


def test_a_hand_pay_stays_on_the_dealers_list_however_much_play_follows(tmp_path):
    config, history = table_file(tmp_path, CRAPS).config(), History()
    history.add(1, raw(1, commands.HAND_PAY, 3, 5000, 0), config)
    for number in range(2, 600):
        history.add(number, raw(number, commands.ROLL, 1, 1), config)
    assert {event["type"] for event in history.events} == {"roll"}
    assert [(act[0]["type"], act[0]["amount"]) for act in history.acts] == [("hand-pay", 5000)]
