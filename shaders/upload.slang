// Writes scattered rows of a table.
import lib.records;

[[vk::push_constant]]
upload_args args;

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void scatter_rows(uint3 id: SV_DispatchThreadID)
{
    uint words = args.row_count * args.row_words;
    for (uint i = id.x; i < words; i += work_groups() * WIDE_GROUP)
        args.table[args.rows[i / args.row_words] * args.row_words + i % args.row_words] =
            args.words[i];
}
