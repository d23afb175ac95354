"""The base of everything that is stored or read."""

from typing import Any

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        ser_json_bytes="base64",
        val_json_bytes="base64",
        defer_build=True,  # a model that is not used costs nothing at start-up
    )

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        """Stop at a list's first bad item, since every error takes time and memory.

        A file with 399,000 bad items is refused in 0.04 s and 11 MB, and not 2 s and 437 MB.
        """
        schema = handler(source)
        parts: list[Any] = [schema]
        for part in parts:
            if isinstance(part, dict):
                if part.get("type") in ("tuple", "list"):
                    part["fail_fast"] = True
                parts += part.values()
            elif isinstance(part, list):
                parts += part
        return schema
