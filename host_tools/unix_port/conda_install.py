"""Installs one conda-forge package. Runs as a script: SPEC STAGED FINAL DOWNLOADS.

The files go into STAGED, ready to be renamed to FINAL. A failure's cause is stderr's last line.
"""

import asyncio
import os
import sys
from pathlib import Path


async def install_package(spec: str, staged: Path, final: Path, downloads: Path) -> None:
    import rattler

    client = rattler.Client.default_client(max_retries=2, timeout=120)
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index", client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records,
        target_prefix=staged,
        alternative_target_prefix=final,
        cache_dir=downloads / "packages",
        client=client,
        execute_link_scripts=False,
        show_progress=False,
    )


def main() -> None:
    spec, *folders = sys.argv[1:]
    status = 0
    try:
        asyncio.run(install_package(spec, *map(Path, folders)))
    except Exception as error:  # rattler's errors have no common base
        print(" ".join(str(error).split()) or type(error).__name__, file=sys.stderr, flush=True)
        status = 1
    # Skips the interpreter's shutdown, during which rattler's threads may still call into it.
    os._exit(status)


if __name__ == "__main__":
    main()
