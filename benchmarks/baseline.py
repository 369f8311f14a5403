"""The smallest typer command that reads and writes a TOML file and renders a Jinja template."""

import tomllib
from pathlib import Path

import jinja2
import tomli_w
import typer


def main(file: Path) -> None:
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    file.write_text(tomli_w.dumps(data), encoding="utf-8")
    print(jinja2.Template("Hello, {{ name }}").render(data))


if __name__ == "__main__":
    typer.run(main)
