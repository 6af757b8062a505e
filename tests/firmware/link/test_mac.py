from pathlib import Path

from tests.support.micropython import run_on_micropython

# RFC 4231, section 4: key, message, HMAC-SHA-256. The fifth gives only the first 128 bits.
VECTORS = [
    (b"\x0b" * 20, b"Hi There", "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7"),
    (
        b"Jefe",
        b"what do ya want for nothing?",
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
    ),
    (
        b"\xaa" * 20,
        b"\xdd" * 50,
        "773ea91e36800e46854db8ebd09181a72959098b3ef8c122d9635514ced565fe",
    ),
    (
        bytes(range(1, 26)),
        b"\xcd" * 50,
        "82558a389a443c0ea4cc819899f2083a85f0faa3e578f8077a2e3ff46729665b",
    ),
    (b"\x0c" * 20, b"Test With Truncation", "a3b6167473100ee06e0c796c2955552b"),
    (
        b"\xaa" * 131,
        b"Test Using Larger Than Block-Size Key - Hash Key First",
        "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54",
    ),
    (
        b"\xaa" * 131,
        b"This is a test using a larger than block-size key and a larger than block-size data. "
        b"The key needs to be hashed before being used by the HMAC algorithm.",
        "9b09ffa71b942fcb27635fbcd5b0e944bfdc63644f0713938a7f51535c3a35e2",
    ),
]


def test_the_rfc_4231_vectors_on_micropython(tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("".join(f"{key.hex()} {message.hex()}\n" for key, message, _ in VECTORS))
    macs = run_on_micropython(Path(__file__).parent / "on_micropython" / "macs.py", vectors)
    for mac, (_, _, expected) in zip(macs, VECTORS, strict=True):
        assert mac[: len(expected)] == expected
