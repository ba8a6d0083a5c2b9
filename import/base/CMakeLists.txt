target_sources(culet_import_objects PRIVATE
    arena.c
    batches.c
    budget.c
    file.c
    message.c
    output.c
    platform.c
    root.c
    workers.c)
