// Finding a cluster, and its bounds.
import lib.records;

// Its number within the level. None has more than CLUSTER_SIZE triangles, and most have that many.
uint cluster_of_triangle(scene_root *scene, level_record level, uint triangle)
{
    cluster_record *clusters = scene->clusters + level.first_cluster;
    uint low = min(triangle / CLUSTER_SIZE, level.cluster_count - 1);
    if (triangle < clusters[low].first_triangle + clusters[low].triangle_count)
        return low;
    for (uint high = level.cluster_count; high - low > 1;) {
        uint middle = (low + high) / 2;
        bool is_before = clusters[middle].first_triangle <= triangle;
        low = is_before ? middle : low;
        high = is_before ? high : middle;
    }
    return low;
}

cluster_record load_cluster(scene_root *scene, mesh_record *mesh, uint row)
{
    cluster_record cluster = scene->clusters[row];
    if (cluster.is_posed != 0) {
        cluster.center = mesh->center;
        cluster.extent = mesh->extent;
    }
    return cluster;
}

// The level that a draw is of.
level_record *level_drawn(scene_root *scene, uint key)
{
    return level_in(scene, scene->meshes + mesh_of(key), level_of_draw(key));
}
