"""Write a profile's values into its text, changing only those that differ, so that a user's comments stay."""

from collections.abc import Sequence
from typing import Any

import tomlkit
from pydantic import BaseModel

_LISTS_OF_TABLES = {"restart": None, "screens": "name", "links": "steps"}  # with the key that tells one from another


def laid_over(text: str, model: BaseModel) -> str:
    document = tomlkit.parse(text)
    _update(document, model)
    return tomlkit.dumps(document)


def _update(table: Any, model: BaseModel) -> None:
    plain = model.model_dump(mode="json", exclude_none=True)
    for key, field in type(model).model_fields.items():
        value = getattr(model, key)
        if value is None or (key in _LISTS_OF_TABLES and not value):
            table.pop(key, None)
        elif key in table and table[key] == plain[key]:
            continue
        elif isinstance(value, BaseModel):
            table[key] = table[key] if key in table else tomlkit.table()
            _update(table[key], value)
        elif key in _LISTS_OF_TABLES:
            table[key] = _tables(value, list(table.get(key, [])), _LISTS_OF_TABLES[key])
        elif key == "steps":
            table[key] = _one_a_line(plain[key])
        elif key in table:
            table[key] = plain[key]
        else:
            item = tomlkit.item(plain[key])
            table[key] = item.multiline(True) if isinstance(item, tomlkit.items.Array) and key == "cells" else item
            if field.description and not isinstance(table, tomlkit.items.InlineTable):
                item.comment(field.description)


def _tables(models: Sequence[BaseModel], old: list[Any], key: str | None) -> Any:
    def identity(model: BaseModel) -> object:
        return getattr(model, key) if key else model

    tables = tomlkit.aot()
    for model in models:
        kept = next((t for t in old if identity(type(model).model_validate(t.unwrap())) == identity(model)), None)
        table = kept if isinstance(kept, tomlkit.items.Table) else tomlkit.table()
        _update(table, model)
        if tables and tables[-1].as_string().endswith("\n\n"):  # tomlkit would add one more blank line at each save
            tables.append(table)
            table.trivia.indent = ""
        else:
            tables.append(table)
    return tables


def _one_a_line(rows: list[dict[str, Any]]) -> Any:
    array = tomlkit.array().multiline(True)
    for row in rows:
        line = tomlkit.inline_table()
        line.update(row)
        array.append(line)
    return array
