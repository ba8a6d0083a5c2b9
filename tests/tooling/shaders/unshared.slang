struct private_constants {
    float *result;
};

[[vk::push_constant]]
private_constants constants;

[shader("compute")]
[numthreads(1, 1, 1)]
void clear()
{
    *constants.result = 0;
}
