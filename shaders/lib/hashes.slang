// For noticing that something has changed. The high bits of a hash are the best.

uint hashed(uint hash, uint word)
{
    hash = (hash ^ word) * 0x9E3779B1;
    return hash ^ hash >> 15;
}

uint hashed<let N : int>(uint hash, vector<float, N> values)
{
    [ForceUnroll]
    for (int i = 0; i < N; i++)
        hash = hashed(hash, asuint(values[i]));
    return hash;
}
