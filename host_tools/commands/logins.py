"""`lammer logins`: who may open the staff's pages. A change holds at once on a running server."""

import getpass
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from host_tools.errors import UserError
from host_tools.web.logins import Login, Logins, Password, Role, folder_beside, login_password

logins = typer.Typer(no_args_is_help=True, help="Manage the named logins of the staff's pages.")

Name = Annotated[str, typer.Argument(help="The login.")]
RoleArgument = Annotated[Role, typer.Argument()]
Db = Annotated[Path | None, typer.Option(metavar="FILE", help="The database that is served.")]
State = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Or a simulated table's.")]

_MAX_LINE = 1024


@logins.command("list")
def list_logins(db: Db = None, state: State = None) -> None:
    """Print each login and its role."""
    kept = Logins.load(_folder(db, state))
    for name, login in sorted(kept.named.items()):
        print(f"{name:<22}{login.role}")
    print(f"The shared password is {'retired' if kept.shared_is_retired else 'not retired'}.")


@logins.command()
def add(name: Name, role: RoleArgument, db: Db = None, state: State = None) -> None:
    """Add a login. Its password is asked for, or read from a pipe."""
    Logins.load(_folder(db, state)).check_new(name)
    login = Login(role=role, password=_new_password())
    with _changing(db, state, f"Added {name}, {role}.") as kept:
        kept.check_new(name)
        kept.named[name] = login


@logins.command()
def password(name: Name, db: Db = None, state: State = None) -> None:
    """Change a login's password, and log it out."""
    Logins.load(_folder(db, state)).find(name)
    new = _new_password()
    with _changing(db, state, f"Changed the password of {name}.") as kept:
        kept.named[name] = Login(role=kept.find(name).role, password=new)


@logins.command()
def role(name: Name, role: RoleArgument, db: Db = None, state: State = None) -> None:
    """Change a login's role, and log it out."""
    with _changing(db, state, f"The role of {name} is now {role}.") as kept:
        kept.named[name] = Login(role=role, password=kept.find(name).password)


@logins.command()
def remove(name: Name, db: Db = None, state: State = None) -> None:
    """Remove a login, and log it out."""
    with _changing(db, state, f"Removed {name}.") as kept:
        kept.find(name)
        del kept.named[name]


@logins.command()
def retire_shared(db: Db = None, state: State = None) -> None:
    """End the shared password, and the link that a start prints, for good."""
    with _changing(db, state, "The shared password is retired.") as kept:
        if not any(each.role == "supervisor" for each in kept.named.values()):
            raise UserError("Add a supervisor's login first, to do what the shared password does.")
        kept.shared_is_retired = True
    (_folder(db, state) / "staff.json").unlink(missing_ok=True)


def _folder(db: Path | None, state: Path | None) -> Path:
    """A mistyped path would otherwise get logins that no server reads."""
    if db and not state:
        if not db.is_file():
            raise UserError(f"There is no database {db}. `lammer serve` makes it.")
        return folder_beside(db)
    if state and not db:
        if not (state / "audit.db").is_file():
            raise UserError(f"{state} holds no simulated table. `lammer sim` makes it.")
        return state
    raise UserError("Give either --db FILE or --state FOLDER, as for `lammer serve`.")


@contextmanager
def _changing(db: Path | None, state: Path | None, done: str) -> Iterator[Logins]:
    folder = _folder(db, state)
    kept = Logins.load(folder)
    yield kept
    kept.save(folder)
    print(done)


def _new_password() -> Password:
    if not sys.stdin.isatty():
        return login_password(sys.stdin.readline(_MAX_LINE).rstrip("\r\n"))
    text = getpass.getpass("Password: ")
    if text != getpass.getpass("The same again: "):
        raise UserError("The two passwords differ.")
    return login_password(text)
