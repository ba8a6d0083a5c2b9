// Asks all of a work group of up to 64 threads.
import lib.lane_set;

groupshared uint answers[2];

// The threads that say yes.
lane_set vote(uint thread, bool yes)
{
    if (thread < 2)
        answers[thread] = 0;
    GroupMemoryBarrierWithGroupSync();
    if (yes)
        InterlockedOr(answers[thread / 32], 1U << thread % 32);
    GroupMemoryBarrierWithGroupSync();
    uint2 bits = uint2(answers[0], answers[1]);
    GroupMemoryBarrierWithGroupSync();
    return lane_set(bits);
}
