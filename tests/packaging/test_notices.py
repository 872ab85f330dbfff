import click
import numpy


def test_a_package_has_its_licence_quoted_only_if_it_was_bundled(script):
    text = script("notices").notices_for([click.__file__])
    assert "Pallets" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert "NumPy Developers" not in text
    assert "NumPy Developers" in script("notices").notices_for([numpy.__file__])
