"""The outside audit: the host's signature, and then the same replay as for a database."""

import tempfile
from pathlib import Path

from host_tools.audit.database import audit_database
from host_tools.audit.findings import Report
from host_tools.errors import UserError
from host_tools.extract.envelope import NotAsSigned, unseal
from host_tools.extract.signing_key import fingerprint, read_public_key
from host_tools.store.database import Database


def audit_extract(extract: Path, public_key: Path) -> list[Report]:
    key = read_public_key(public_key)
    signer = f"the key {fingerprint(key)}"
    with tempfile.TemporaryDirectory(prefix="lammer-") as folder:
        copy = Path(folder, "audit.db")
        try:
            with extract.open("rb") as file:
                made = unseal(file, key, copy)
        except NotAsSigned as error:
            whole = Report()
            whole.add("extract", None, f"the file as {signer} signed it", str(error))
            return [whole]
        except OSError as error:
            raise UserError(
                f"Cannot copy the extract {extract} to {Path(folder).parent}: {error.strerror}."
            ) from None
        with Database(copy, read_only=True) as database:
            reports = audit_database(database, None)
    for report in reports[1:]:
        report.notes.insert(
            0, f"Its tags and signatures rest on the word of the host with {signer}, at {made}."
        )
    return reports
