// Signed integers of 64 bits. Devices need not have any, and all of them blend with setup.slang.
struct wide_int {
    int low, high;

    bool is_zero()
    {
        return (low | high) == 0;
    }

    // `limit` is positive.
    int clamped(int limit)
    {
        return high == low >> 31 ? clamp(low, -limit, limit) : high < 0 ? -limit : limit;
    }

    // The nearest, if its magnitude is at most 2^48.
    float to_float()
    {
        return float((this >> 24).low) * (1 << 24) + float(low & 0xFFFFFF);
    }
}

wide_int widened(int value)
{
    return { value, value >> 31 };
}

// Towards 0.
wide_int truncated(float value)
{
    const float WORD = 4294967296.0;
    float high = floor(abs(value) * (1 / WORD));
    wide_int magnitude = { int(uint(abs(value) - high * WORD)), int(high) };
    return value < 0 ? -magnitude : magnitude;
}

wide_int wide_product(int a, int b)
{
    return spirv_asm { result : $$wide_int = OpSMulExtended $a $b };
}

wide_int operator +(wide_int a, wide_int b)
{
    int low = a.low + b.low;
    return { low, a.high + b.high + (uint(low) < uint(a.low) ? 1 : 0) };
}

wide_int operator -(wide_int a, wide_int b)
{
    return { a.low - b.low, a.high - b.high - (uint(a.low) < uint(b.low) ? 1 : 0) };
}

wide_int operator -(wide_int a)
{
    return widened(0) - a;
}

// By 1 to 31 bits.
wide_int operator >>(wide_int a, int bits)
{
    return { int(uint(a.low) >> bits) | a.high << (32 - bits), a.high >> bits };
}

wide_int wide_dot(int2 a, int2 b)
{
    return wide_product(a.x, b.x) + wide_product(a.y, b.y);
}

wide_int wide_cross(int2 a, int2 b)
{
    return wide_product(a.x, b.y) - wide_product(a.y, b.x);
}
