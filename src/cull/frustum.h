// The CPU's test of a box against a job's frustum and clip planes, in doubles.
#ifndef CULET_CULL_FRUSTUM_H
#define CULET_CULL_FRUSTUM_H

#include "view/projection.h"

#include "shared/job.h"

// Of a picture that is wider and higher by `margin` pixels.
frustum frustum_of_job(const job_record *job, double margin);

// Whether a box within an instance lies outside any of the planes from `first` on.
bool frustum_excludes(const frustum *f, uint32_t first, const instance_record *instance,
                      float3 box_center, float3 box_extent);

#endif
