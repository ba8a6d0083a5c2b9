// Casts the rays of a picture at caps. A ray meets one where it enters the space that the clip
// planes keep, if that point is inside a solid.
#include "caster.h"
#include "solids.h"

#include <stdlib.h>

// Points are given here along two axes in the plane, and by their height over it.
typedef struct facet {
    vector corners[3];
    vector low, high;
} facet;

// Where one ray may enter by one plane.
typedef struct entry {
    size_t column, row;
    hit outcome;
    vector point;
    span distance, depth;
    double error; // of the point
    double slant; // how far the point moves as the plane does
} entry;

typedef struct section {
    const plane *plane;
    vector across, along;
    entry *entries;
    size_t entry_count;
} section;

static vector flatten(const section *s, vector point)
{
    return (vector){dot(point, s->across), dot(point, s->along), height_of(s->plane, point)};
}

// A ray's height over a plane is `start + rise * distance`.
typedef struct climb {
    double start, start_error, rise, rise_error;
} climb;

static climb climb_of(const lens *l, const plane *p, sight_line line)
{
    double spread = lens_spread(l);
    return (climb){
        .start = height_of(p, line.origin),
        .start_error = ROUNDING * (fabs(p->offset) + (l->is_perspective ? 0 : spread)) +
                       POSITION_ROUNDING * length(l->eye),
        .rise = dot(p->normal, line.direction),
        .rise_error = ROUNDING * (1 + (l->is_perspective ? spread : 0)),
    };
}

// Where it rises through the plane, within the near and far planes. False if it cannot.
static bool find_crossing(const lens *l, climb c, entry *e)
{
    span below = {-c.start - c.start_error, -c.start + c.start_error};
    span rise = {fmax(c.rise - c.rise_error, 0), c.rise + c.rise_error};
    if (rise.high <= 0)
        return false;
    e->distance = (span){below.low / (below.low > 0 ? rise.high : rise.low),
                         below.high / (below.high > 0 ? rise.low : rise.high)};
    if (l->is_perspective) {
        if (e->distance.high <= 0)
            return false;
        e->distance.low = fmax(e->distance.low, l->least_w / 2);
    }
    double slack = ROUNDING * fabs(l->is_perspective ? l->depth_gain : l->depth_base);
    double nearest = lens_depth(l, e->distance.low), furthest = lens_depth(l, e->distance.high);
    e->depth = (span){furthest - slack - ROUNDING * fabs(furthest),
                      nearest + slack + ROUNDING * fabs(nearest)};
    e->outcome = e->depth.low > 0 && e->depth.high < 1 && rise.low > 0 ? HITS : MAY_HIT;
    return e->depth.low <= 1 && e->depth.high >= 0;
}

static bool find_entry(const caster *c, const section *s, entry *e)
{
    const lens *l = c->lens;
    sight_line line = lens_line(l, e->column, e->row);
    climb own = climb_of(l, s->plane, line);
    if (!find_crossing(l, own, e))
        return false;
    // Bounded, so that a ray along the plane has a point, with an error that takes in all.
    span range = {fmax(e->distance.low, -1e40), fmin(e->distance.high, 1e40)};
    double distance = (range.low + range.high) / 2, leeway = (range.high - range.low) / 2;
    for (const plane *p = c->planes; p < c->planes + c->plane_count; p++) {
        if (p == s->plane)
            continue;
        climb other = climb_of(l, p, line);
        double height = other.start + other.rise * distance;
        double doubt = other.start_error + other.rise_error * (fabs(distance) + leeway) +
                       fabs(other.rise) * leeway;
        if (height < -doubt)
            return false;
        if (height <= doubt)
            e->outcome = MAY_HIT;
    }
    double pixel = (l->is_perspective ? distance : 1) / fmin(l->zoom, l->zoom_across);
    e->point = flatten(s, plus(line.origin, times(line.direction, distance)));
    e->slant = 1 + length(line.direction) / fmax(own.rise, own.rise_error);
    e->error = leeway * length(line.direction) + SNAP * pixel * e->slant;
    return true;
}

static section section_of(const caster *c, const plane *p)
{
    const culet_rect *area = &c->frame->view.viewport;
    vector aside = fabs(p->normal.x) < 0.5 ? (vector){1, 0, 0} : (vector){0, 1, 0};
    section s = {.plane = p, .across = unit(cross(p->normal, aside))};
    s.along = cross(p->normal, s.across);
    s.entries = allocate((size_t)area->width * area->height, sizeof *s.entries);
    for (size_t row = 0; row < area->height; row++) {
        for (size_t column = 0; column < area->width; column++) {
            entry *e = &s.entries[s.entry_count];
            *e = (entry){.column = column, .row = row};
            s.entry_count += find_entry(c, &s, e);
        }
    }
    return s;
}

static void widen(facet *box, vector low, vector high)
{
    box->low = (vector){fmin(box->low.x, low.x), fmin(box->low.y, low.y), fmin(box->low.z, low.z)};
    box->high =
        (vector){fmax(box->high.x, high.x), fmax(box->high.y, high.y), fmax(box->high.z, high.z)};
}

static bool is_near_box(const facet *box, vector point, double reach)
{
    return point.z >= box->low.z - reach && point.z <= box->high.z + reach &&
           point.x >= box->low.x - reach && point.x <= box->high.x + reach &&
           point.y >= box->low.y - reach && point.y <= box->high.y + reach;
}

static bool is_near_facet(const facet *f, vector point, double reach)
{
    if (!is_near_box(f, point, reach))
        return false;
    vector normal = cross(minus(f->corners[1], f->corners[0]), minus(f->corners[2], f->corners[0]));
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        vector edge = minus(f->corners[(i + 1) % 3], f->corners[i]);
        vector offset = minus(point, f->corners[i]);
        double share = fmin(fmax(dot(offset, edge) / dot(edge, edge), 0), 1);
        if (length(minus(offset, times(edge, share))) <= reach)
            return true;
        is_over &= dot(cross(edge, offset), normal) > 0;
    }
    return is_over && fabs(dot(minus(point, f->corners[0]), normal)) <= reach * length(normal);
}

// How a line from the point along the first axis passes through the facet: -1, 0 or 1.
static int crossing_of(const facet *f, vector point)
{
    vector ends[2] = {0}; // where its edges rise through the plane, and where they fall
    for (int i = 0; i < 3; i++) {
        vector a = f->corners[i], b = f->corners[(i + 1) % 3];
        if ((a.z < 0) == (b.z < 0))
            continue;
        vector under = a.z < 0 ? a : b, over = a.z < 0 ? b : a;
        ends[b.z < 0] = plus(under, times(minus(over, under), under.z / (under.z - over.z)));
    }
    vector from = minus(ends[0], point), to = minus(ends[1], point);
    if ((from.y < 0) == (to.y < 0))
        return 0;
    int way = from.y < 0 ? 1 : -1;
    return way * (from.x * to.y - from.y * to.x) > 0 ? way : 0;
}

// A solid, as one plane sees it.
typedef struct body {
    facet *facets;
    size_t count;
    facet box;
    double error;
} body;

static body body_of(const caster *c, const section *s, const solid *whole)
{
    static const facet empty = {.low = {INFINITY, INFINITY, INFINITY},
                                .high = {-INFINITY, -INFINITY, -INFINITY}};
    size_t count = 0;
    for (size_t part = 0; part < whole->part_count; part++)
        count += triangle_count(whole->parts[part]->mesh);
    body b = {.facets = allocate(count, sizeof(facet)), .box = empty};
    for (size_t part = 0; part < whole->part_count; part++) {
        for (uint32_t index = 0; index < triangle_count(whole->parts[part]->mesh); index++) {
            facet *f = &b.facets[b.count++];
            *f = empty;
            b.error = fmax(b.error, place_triangle(c->lens, whole->parts[part], index, f->corners));
            for (int i = 0; i < 3; i++) {
                f->corners[i] = flatten(s, f->corners[i]);
                widen(f, f->corners[i], f->corners[i]);
            }
            widen(&b.box, f->low, f->high);
        }
    }
    b.error *= 2 + YIELD;
    return b;
}

// Leaves out the facets that the plane cannot cut.
static void trim(body *b)
{
    size_t kept = 0;
    for (size_t i = 0; i < b->count; i++)
        if (b->facets[i].low.z <= b->error && b->facets[i].high.z >= -b->error)
            b->facets[kept++] = b->facets[i];
    b->count = kept;
}

static hit cast_into(const body *b, vector point, double reach)
{
    int winding = 0;
    for (const facet *f = b->facets; f < b->facets + b->count; f++) {
        if (point.y < f->low.y - reach || point.y > f->high.y + reach)
            continue;
        if (is_near_facet(f, point, reach))
            return MAY_HIT;
        winding += crossing_of(f, point);
    }
    return winding != 0 ? HITS : MISSES;
}

static void cast_at_solid(const caster *c, const section *s, const solid *whole)
{
    body b = body_of(c, s, whole);
    trim(&b);
    double aside = c->lens->is_perspective ? 0 : ROUNDING * lens_spread(c->lens);
    for (const entry *e = s->entries; b.count > 0 && e < s->entries + s->entry_count; e++) {
        double reach = e->error + (b.error + aside) * e->slant;
        if (!is_near_box(&b.box, e->point, reach))
            continue;
        hit inside = whole->is_torn ? MAY_HIT : cast_into(&b, e->point, reach);
        c->sights[pixel_at(c, e->column, e->row)].meets_plane |= inside == MAY_HIT;
        surface met = {.cap = s->plane, .distance = e->distance};
        met.is_compound = whole->part_count > 1;
        // It may have the colour of any part.
        for (size_t part = 0; inside != MISSES && part < whole->part_count; part++) {
            met.instance = whole->parts[part];
            note_hit(c, e->column, e->row, inside == HITS ? e->outcome : MAY_HIT, e->depth, &met);
        }
    }
    free(b.facets);
}

void cast_at_caps(const caster *c)
{
    solid_list list = solids_of(c->frame);
    for (const plane *p = c->planes; p < c->planes + c->plane_count; p++) {
        section s = section_of(c, p);
        for (size_t i = 0; s.entry_count > 0 && i < list.count; i++)
            cast_at_solid(c, &s, &list.solids[i]);
        free(s.entries);
    }
    solids_free(&list);
}
