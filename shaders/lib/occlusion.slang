// How much of the light all around reaches a solid surface.
import lib.grid;
import lib.records;
import lib.surface;

float ambient_visibility(shade_args shading, grid_pixel at, surface point)
{
    return 1;
}
