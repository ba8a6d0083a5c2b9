#include "assimp/parser.h"

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <new>

struct assimp_parser {
    Assimp::Importer importer;
};

namespace
{

std::string own_name(const assimp_source &source)
{
    return std::string(ASSIMP_OWN_NAME ".") + source.extension;
}

class source_files : public Assimp::IOSystem
{
  public:
    explicit source_files(const assimp_source &from) : source(from)
    {
    }

    // Told of any other, assimp would search for it by rules of its own.
    bool Exists(const char *name) const override
    {
        return name == own_name(source);
    }

    char getOsSeparator() const override
    {
        return '/';
    }

    Assimp::IOStream *Open(const char *name, const char *) override
    {
        assimp_bytes bytes = Exists(name) ? source.bytes : source.open(source.user, name);
        return bytes.data ? new Assimp::MemoryIOStream(bytes.data, bytes.size) : nullptr;
    }

    void Close(Assimp::IOStream *stream) override
    {
        delete stream;
    }

  private:
    assimp_source source;
};

void keep_one_importer(Assimp::Importer &importer, const char *extension)
{
    const Assimp::BaseImporter *wanted = importer.GetImporter(extension);
    for (size_t i = importer.GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter *other = importer.GetImporter(i);
        if (other != wanted && importer.UnregisterLoader(other) == aiReturn_SUCCESS)
            delete other;
    }
}

// Runs a step that returns the scene, or else leaves its failure in the importer or throws it.
template <typename Step>
const aiScene *attempt(assimp_parser *const &parser, import_failure *failure, Step step)
{
    try {
        if (const aiScene *scene = step())
            return scene;
        if (parser->importer.GetException())
            std::rethrow_exception(parser->importer.GetException());
        import_fail(failure, CULET_ERROR_FORMAT, "%s", parser->importer.GetErrorString());
    } catch (const std::bad_alloc &) {
        import_fail(failure, CULET_ERROR_MEMORY, "out of memory");
    } catch (const std::exception &exception) {
        import_fail(failure, CULET_ERROR_FORMAT, "%s", exception.what());
    } catch (...) {
        import_fail(failure, CULET_ERROR_FORMAT, "assimp gives no cause");
    }
    return nullptr;
}

} // namespace

const aiScene *assimp_parse(const assimp_source *source, assimp_parser **parser,
                            import_failure *failure)
{
    *parser = nullptr;
    return attempt(*parser, failure, [&] {
        *parser = new assimp_parser;
        Assimp::Importer &importer = (*parser)->importer;
        keep_one_importer(importer, source->extension);
        importer.SetIOHandler(new source_files(*source));
        importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
        importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
        importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES,
                                 !source->names_nodes_by_id);
        return importer.ReadFile(own_name(*source), 0);
    });
}

bool assimp_triangulate(assimp_parser *parser, import_failure *failure)
{
    return attempt(parser, failure,
                   [&] { return parser->importer.ApplyPostProcessing(aiProcess_Triangulate); });
}

void assimp_close(assimp_parser *parser)
{
    delete parser;
}
