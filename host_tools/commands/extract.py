"""`lammer extract`: the records, signed by the host, for an outside auditor."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import DatabaseOption, KeysOption
from host_tools.report.output_files import check_outputs
from host_tools.store.keys import KeyStore


def extract(
    db: DatabaseOption,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="EXTRACT", help="A file.")],
    keys: KeysOption = None,
) -> None:
    """Sign a copy of the records for an auditor who has no table's key. A sync may be running."""
    # Here, so that only running the command loads `cryptography`.
    from host_tools.extract.making import make_extract
    from host_tools.extract.signing_key import check_not_a_key, fingerprint, signing_key

    check_outputs([output], db)
    check_not_a_key(output)
    store = KeyStore(keys)
    signer = signing_key(store)
    records = make_extract(db, store, signer, output)
    print(f"Wrote {records:,} records to {output}. No table's key is in it.")
    print(f"Signed by the key {fingerprint(signer.public_key())}.")
