"""The tags and field names under which msgspec writes a type, and all the types inside it."""

from msgspec import inspect


def tagged_fields(kind):
    found, seen = {}, set()

    def walk(info):
        if isinstance(info, inspect.StructType):
            if info.cls in seen:
                return
            seen.add(info.cls)
            if info.tag is not None:
                found[f"{info.tag_field}={info.tag}"] = [each.encode_name for each in info.fields]
            inner = [each.type for each in info.fields]
        else:
            inner = [getattr(info, name, None) for name in ("type", "item_type", "value_type")]
            inner += [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
        for each in filter(None, inner):
            walk(each)

    walk(inspect.type_info(kind))
    return found
