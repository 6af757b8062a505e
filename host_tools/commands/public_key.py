"""`lammer public-key`: what an outside auditor checks extracts with."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.options import KeysOption
from host_tools.report.output_files import check_outputs, write_output
from host_tools.store.keys import KeyStore


def public_key(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A PEM file.")],
    keys: KeysOption = None,
) -> None:
    """Write the public half of the key that signs extracts."""
    # Here, so that only running the command loads `cryptography`.
    from host_tools.extract import signing_key as signing

    store = KeyStore(keys)
    check_outputs([output], store.folder)
    signing.check_not_a_key(output)
    key = signing.signing_key(store).public_key()
    write_output(output, signing.public_text(key))
    print(f"Wrote the public key {signing.fingerprint(key)} to {output}.")
    print(f"Its secret half is in {store.folder}. Back it up with the tables' keys.")
