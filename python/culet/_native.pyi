def dlpack(
    owner: object,
    address: int,
    shape: tuple[int, ...],
    kind: str,
    item_bytes: int,
    device: tuple[int, int],
    /,
) -> object: ...
