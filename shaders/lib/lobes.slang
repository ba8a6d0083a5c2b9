// What a surface has beyond the metallic-roughness model.
import lib.records;

static const float DIELECTRIC_REFLECTANCE = 0.04;

// The defaults are those of a plain material.
struct surface_lobes {
    uint kinds = 0;
    float3 reflectance = DIELECTRIC_REFLECTANCE; // of what is not metal, seen straight on,
    float specular = 1;                          // and at a glance
    float transmission = 0;
    float clearcoat = 0, clearcoat_roughness = 0;
    float3 clearcoat_normal = 0;
    float3 sheen_color = 0;
    float sheen_roughness = 0;
    float iridescence = 0, iridescence_ior = 1, iridescence_thickness = 0;
    float anisotropy = 0;
    float3 grain = 0; // the direction in which an anisotropic surface is rougher

    __init()
    {
    }

    // By its factors alone.
    __init(lobes_record *record, float3 normal)
    {
        kinds = record->kinds;
        specular = record->specular;
        transmission = record->transmission;
        clearcoat = record->clearcoat;
        clearcoat_roughness = record->clearcoat_roughness;
        clearcoat_normal = normal;
        sheen_color = record->sheen_color;
        sheen_roughness = record->sheen_roughness;
        iridescence = record->iridescence;
        iridescence_ior = record->iridescence_ior;
        iridescence_thickness = record->iridescence_thickness.y;
        anisotropy = record->anisotropy;
    }

    bool has(uint kind)
    {
        return is_lit(LIT_WITH_LOBES) && (kinds & kind) != 0;
    }
}

bool has_lobes(material_record *material)
{
    return is_lit(LIT_WITH_LOBES) && material->lobes != 0;
}

// Idle threads, whose material may have no lobes, get an address that is safe to follow.
lobes_record *lobes_of(scene_root *scene, material_record *material)
{
    return (lobes_record *)(scene->lobes + (max(material->lobes, 1) - 1) * LOBES_WORDS);
}
