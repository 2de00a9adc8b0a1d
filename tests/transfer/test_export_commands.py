"""`--output` writes the file itself, since some shells' `>` changes the encoding."""

import io

import pytest
from django.core.management import CommandError, call_command

from campaigns.models import Campaign

COMMANDS = [("export_campaign",), ("export_world", "weapons")]


@pytest.mark.parametrize("command", COMMANDS)
def test_the_file_is_what_standard_output_gets_in_utf_8(cast, tmp_path, command):
    Campaign.objects.update(name="Rosé")
    printed, silent, file = io.StringIO(), io.StringIO(), tmp_path / "säved.txt"
    file.write_text("An earlier export")
    call_command(*command, stdout=printed)
    call_command(*command, "--output", str(file), stdout=silent)
    assert len(printed.getvalue()) > 200
    assert (file.read_bytes(), silent.getvalue()) == (printed.getvalue().encode(), "")
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    ("name", "cause"), [("", "it is not a file"), ("nowhere/a.csv", "there is no folder"), ("a.XLSX", "writes CSV")]
)
def test_a_wrong_output_is_refused(cast, tmp_path, name, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("export_world", "weapons", "--output", str(tmp_path / name))
    assert not list(tmp_path.iterdir())


def test_a_refused_export_leaves_the_earlier_file(cast, tmp_path):
    file = tmp_path / "salt-road.json"
    file.write_text("An earlier export")
    with pytest.raises(CommandError, match="exactly one campaign"):
        call_command("export_campaign", "--campaign", "Mistyped", "--output", str(file))
    assert file.read_text() == "An earlier export"
