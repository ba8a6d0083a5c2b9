// Lists of spans: see shared/compute.h.
import lib.records;

uint64_t wide(uint2 words)
{
    return uint64_t(words.y) << 32 | words.x;
}

uint2 words_of(uint64_t value)
{
    return uint2(uint(value), uint(value >> 32));
}

span load_span(span *item)
{
    uint4 words = loadAligned<16>((uint4 *)item);
    return { words.x, words.y, words.z, words.w };
}

uint64_t end_of(span item)
{
    return wide(uint2(item.end_low, item.end_high_and_job & 0xFFFF));
}

struct span_place {
    uint index; // past the room if the list is full
    uint64_t first_unit;
}

struct span_list {
    span_head *head;
    span *items;
    uint room;

    // Each active lane adds a span of one or more units. One addition takes both its index and its
    // units, so the list is sorted by them. A work group of the list's dispatch is meant to take
    // 2^`group_bits` units.
    span_place append(scene_root *scene, uint job, uint entry, uint first, uint units,
                      uint group_bits)
    {
        const uint64_t ONE_SPAN = uint64_t(1) << SPAN_UNIT_BITS;
        uint64_t *sums = (uint64_t *)&head->sums;
        uint count = WaveActiveCountBits(true), total = WaveActiveSum(units);
        uint64_t before = 0;
        if (WaveIsFirstLane()) {
            InterlockedAdd(*sums, count * ONE_SPAN + total, before);
            uint64_t most = min(scene->max_work_groups, MOST_SPAN_GROUPS),
                     start = before % ONE_SPAN;
            uint64_t had = start >> group_bits, has = (start + total) >> group_bits;
            if (start == 0 || (has > had && had < most))
                InterlockedMax(head->dispatch.x, uint(min(has + 1, most)));
        }
        before = wide(WaveReadLaneFirst(words_of(before)));
        span_place place = { uint(before >> SPAN_UNIT_BITS) + WavePrefixCountBits(true),
                             before % ONE_SPAN + WavePrefixSum(units) };
        uint2 end = words_of(place.first_unit + units);
        if (place.index < room)
            storeAligned<16>((uint4 *)(items + place.index),
                             uint4(end.x, end.y | job << 16, entry, first + units));
        else // taken back, so that the sums cannot wrap; the first of them stays, as a mark
            InterlockedAdd(*sums, place.index > room ? 0 - (ONE_SPAN + units) : 0);
        return place;
    }

    uint listed()
    {
        return head->sums.y >> (SPAN_UNIT_BITS - 32);
    }

    bool has_overflowed()
    {
        return listed() > room;
    }

    uint count()
    {
        return max(head->given, min(listed(), room));
    }

    uint64_t units()
    {
        return count() > 0 ? end_of(load_span(items + (max(count(), 1) - 1))) : 0;
    }
}

span_list runs_of(scene_root *scene, cull_counters *counters, span *items, uint phase)
{
    return { &counters->runs[phase], items, scene->compute.run_room };
}

span_list split_of(scene_root *scene, cull_counters *counters, span *items)
{
    return { &counters->split, items, scene->compute.split_room };
}

static const uint SPAN_GROUP_BITS = 6; // of a list whose units each take a thread

// One unit of a span.
struct work_unit {
    uint job, entry, number;
}

// A work group's even share of a list's units, which it takes `step` at a time.
struct span_cursor {
    span *items;
    uint count, step;
    uint index; // of the span that this thread is at
    uint reach; // no more spans than so many lie between that and its next
    uint64_t next, end;

    __init(span_list list, uint work_group, uint at_a_time, uint64_t skipped = 0)
    {
        items = list.items;
        count = reach = list.count();
        step = at_a_time;
        index = 0;
        uint64_t total = list.units();
        // Shares are multiples of a power of two that keeps their division within 32 bits.
        uint bits = max(firstbithigh(step), total >> 31 != 0 ? 10 : 0);
        uint64_t share = uint64_t(uint((total - skipped) >> bits) / work_groups() + 1) << bits;
        next = skipped + share * work_group;
        end = min(next + share, total);
    }

    // Gives the unit at an offset in this step, or the last if there is none. All move on alike.
    [mutating]
    bool take(uint offset, out work_unit unit)
    {
        uint64_t own = min(next + offset, end - 1);
        span item = load_span(items + index);
        if (end_of(item) <= own) {
            uint high = min(index + reach, count - 1);
            while (high > index + 1) {
                uint middle = (index + high) / 2;
                bool is_before = end_of(load_span(items + middle)) <= own;
                index = is_before ? middle : index;
                high = is_before ? high : middle;
            }
            index = high;
            item = load_span(items + index);
        }
        reach = step;
        unit = { item.end_high_and_job >> 16, item.entry, item.own_end - uint(end_of(item) - own) };
        next += step;
        return next - step + offset < end;
    }

    bool has_more()
    {
        return next < end;
    }
}
