// Working through a grid of pictures, a tile at a time.
import lib.records;

uint tile_count(picture_grid grid)
{
    uint2 tiles = tiles_of(grid.size);
    return tiles.x * tiles.y * grid.count;
}

// In the view's images.
uint2 origin_of(picture_grid grid, uint picture)
{
    return uint2(picture % grid.columns, picture / grid.columns) * grid.cell;
}

// One thread's pixel of a tile. It may lie past the picture's edge.
struct grid_pixel {
    uint picture;
    uint2 pixel; // within the picture
    uint2 texel; // within the view's images

    __init(picture_grid grid, uint tile, uint2 thread)
    {
        uint2 tiles = tiles_of(grid.size);
        picture = 0;
        texel = 0;
        if (grid.count > 1) {
            picture = within(tile / (tiles.x * tiles.y), grid.count);
            texel = origin_of(grid, picture);
        }
        pixel = pixel_of_tile(tile - picture * tiles.x * tiles.y, tiles, thread);
        texel += pixel;
    }
}

// Of a pixel, where pictures lie one after the other in a buffer.
uint index_of(uint2 size, uint picture, uint2 pixel)
{
    return (picture * size.y + pixel.y) * size.x + pixel.x;
}

camera_record *camera_at(camera_record *first, uint stride, uint picture)
{
    return (camera_record *)((uint *)first + picture * stride);
}

shade_args shading_of(pictures_args pictures, uint picture)
{
    shade_args own = pictures.first;
    own.view.camera = camera_at(own.view.camera, pictures.camera_stride, picture);
    own.view.options =
        (options_record *)((uint *)own.view.options + picture * pictures.camera_stride);
    own.lighting = own.lighting + picture;
    return own;
}
