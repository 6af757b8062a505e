import pytest

from host_tools.errors import UserError
from host_tools.table_file import load_table


@pytest.fixture
def load(tmp_path):
    def load_text(text, encoding="utf-8"):
        path = tmp_path / "table.toml"
        path.write_bytes(text.encode(encoding))
        return load_table(path)

    return load_text


@pytest.fixture
def refusal(load):
    def refusal_of(text):
        with pytest.raises(UserError, match=r"table file .*table\.toml") as caught:
            load(text)
        return str(caught.value)

    return refusal_of
