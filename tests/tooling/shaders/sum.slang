#include "shared/sum.h"

[[vk::push_constant]]
sum_constants constants;

[shader("compute")]
[numthreads(1, 1, 1)]
void add_weights(uint3 thread: SV_DispatchThreadID)
{
    *constants.result += constants.tables->items[thread.x].weight;
}

[shader("fragment")]
float4 show_sum() : SV_Target
{
    return *constants.result;
}
