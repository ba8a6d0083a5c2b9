// Up to 64 lanes or threads, to be taken in turn.
struct lane_set {
    uint2 bits;

    bool is_empty()
    {
        return all(bits == 0);
    }

    [mutating]
    void add(uint lane)
    {
        bits |= lane < 32 ? uint2(1U << lane % 32, 0) : uint2(0, 1U << lane % 32);
    }

    [mutating]
    uint take()
    {
        uint lane = bits.x != 0 ? firstbitlow(bits.x) : 32 + firstbitlow(bits.y);
        bits = bits.x != 0 ? uint2(bits.x & (bits.x - 1), bits.y) : uint2(0, bits.y & (bits.y - 1));
        return lane % 64;
    }
}

// Those of the subgroup that say yes.
lane_set ballot(bool yes)
{
    return { WaveActiveBallot(yes).xy };
}
