import zipfile

from scripts.kit_notice import notice


def write_wheel(folder, name, fields, files=None, system="any"):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-{system}.whl", "w") as wheel:
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Name: {name}\nVersion: 1\n{fields}\n")
        for path, text in (files or {}).items():
            wheel.writestr(path, text)


def test_each_package_is_named_once_with_its_licence_source_and_every_distinct_text(tmp_path):
    fields = "License-Expression: LGPL-2.1-or-later\nProject-URL: Source, https://kite.example"
    terms = "kite-1.dist-info/licenses/TERMS"
    write_wheel(tmp_path, "kite", fields, {terms: "Fly\nit", "kite/license.py": "x = 1"}, "linux")
    write_wheel(tmp_path, "kite", fields, {terms: "Fly\r\nit", "kite/COPYING": "String"}, "win32")
    write_wheel(tmp_path, "p2pblank", "", {"p2pblank/web/static/licences.txt": "tail 2\n\nWag"})
    text = notice(tmp_path)
    entry = "kite 1\n    Licence: LGPL-2.1-or-later\n    Source:  https://kite.example\n"
    assert [text.count(each) for each in (entry, "Fly", "String", "x = 1")] == [1, 1, 1, 0]
    assert "p2pblank 1" not in text and text.endswith("tail 2\n\nWag")


def test_older_metadata_is_read_and_a_missing_licence_is_said(tmp_path):
    classifier = "Classifier: License :: OSI Approved :: MIT License"
    write_wheel(tmp_path, "old", f"License: Do as\n        you please\n{classifier}")
    write_wheel(tmp_path, "silent", "License: UNKNOWN")
    text = notice(tmp_path)
    assert "old 1\n    Licence: MIT License\n" in text and "Do as\nyou please" in text
    assert "silent 1\n    Licence: not named in its metadata\n" in text
