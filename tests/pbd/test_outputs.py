import pytest

from layout import InputError
from layout.base.outputs import check_outputs, write_outputs


def test_only_an_unedited_output_is_replaced_or_deleted_unasked(tmp_path):
    page, wide = tmp_path / "page.html", tmp_path / "wide" / "page.html"
    write_outputs({page: b"one", wide: b"one"})
    write_outputs({page: b"two", wide: b"two"})
    wide.write_bytes(b"mine")
    for change in (b"three", None):
        with pytest.raises(InputError, match=r"wide.page\.html: it was edited.*--force"):
            write_outputs({page: b"three", wide: change}, confirm=lambda _: False)
    assert (page.read_bytes(), wide.read_bytes()) == (b"two", b"mine")
    write_outputs({page: None, wide: b"three"}, confirm=lambda question: "edited" in question)
    assert (page.exists(), wide.read_bytes()) == (False, b"three")


def test_a_strangers_file_needs_force_unless_nothing_would_be_lost(tmp_path):
    mine, empty, same = (tmp_path / name for name in ("mine", "empty", "same"))
    for path, data in {mine: b"notes", empty: b"", same: b"new"}.items():
        path.write_bytes(data)
    write_outputs({empty: b"new", same: b"new"})
    with pytest.raises(InputError, match="pbd did not write it"):
        write_outputs({mine: b"new"})
    assert check_outputs([mine], force=True)
    write_outputs({mine: b"new"}, force=True)
    assert not check_outputs([mine, empty, same])


def test_one_job_does_not_replace_the_results_of_another(tmp_path):
    for data in (b"R1", b"R1 R2"):
        write_outputs({tmp_path / "receipts": data}, job="January")
    with pytest.raises(InputError, match="results of another run"):
        write_outputs({tmp_path / "receipts": b"R3"}, job="February")


def test_a_place_that_can_not_be_written_is_found_beforehand(tmp_path):
    (tmp_path / "file").write_text("text")
    for path in (tmp_path, tmp_path / "file" / "out.csv"):
        with pytest.raises(InputError, match=str(path)):
            check_outputs([path], force=True)
    assert not check_outputs([tmp_path / "new" / "out.csv"])
    assert not (tmp_path / "new").exists()
