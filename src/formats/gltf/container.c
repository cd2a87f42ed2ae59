/* From a .gltf or .glb file to a document of a version, and with extensions, that moter reads. */
#include "base/text.h"
#include "formats/formats.h"
#include "formats/gltf/document.h"

static const char *const KNOWN_EXTENSIONS[] = {"KHR_mesh_quantization", "KHR_texture_transform",
                                               "KHR_materials_pbrSpecularGlossiness",
                                               "KHR_materials_unlit", "KHR_materials_variants"};

bool is_glb(moter_bytes bytes)
{
    return bytes.size >= 4 && load_u32(bytes.data) == GLB_MAGIC;
}

bool is_gltf(moter_bytes bytes)
{
    static const char ASSET[] = "\"asset\"";
    const size_t mark = bytes_start_with(bytes, "\xef\xbb\xbf") ? 3 : 0;
    const span text = span_trim(span_of_bytes((moter_bytes){bytes.data + mark, bytes.size - mark}));
    return !span_is_empty(text) && *text.begin == '{' &&
           memmem(text.begin, span_length(text), ASSET, strlen(ASSET));
}

static bool refuse_version(const gltf_document *doc, const char *version)
{
    return fail(doc->load->error, MOTER_ERROR_UNSUPPORTED,
                "this is glTF %.20s, and moter reads glTF 2", version);
}

static bool split_chunks(gltf_document *doc, moter_bytes *json)
{
    const source *file = doc->file;
    const uint8_t *header = source_records(file, 0, 1, GLB_HEADER_SIZE, "the header");
    if (!header) {
        return false;
    }
    if (load_u32(header + 4) != GLB_VERSION) {
        const char *version = arena_printf(doc->scratch, "%u", load_u32(header + 4));
        return version && refuse_version(doc, version);
    }
    const int64_t end = load_u32(header + 8);
    for (int64_t at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= end;) {
        const uint8_t *chunk = source_records(file, at, 1, GLB_CHUNK_HEADER_SIZE, "a chunk header");
        if (!chunk) {
            return false;
        }
        at += GLB_CHUNK_HEADER_SIZE;
        const uint32_t size = load_u32(chunk), type = load_u32(chunk + 4);
        const moter_bytes bytes = {source_records(file, at, size, 1, "a chunk"), size};
        if (!bytes.data) {
            return false;
        }
        if (type == GLB_CHUNK_JSON && !json->data) {
            *json = bytes;
        } else if (type == GLB_CHUNK_BINARY && !doc->binary_chunk.data) {
            doc->binary_chunk = bytes;
        }
        at += size;
    }
    return json->data || fail_at_byte(file, GLB_HEADER_SIZE, "there is no JSON chunk");
}

static bool parse_json(gltf_document *doc, source text, bool is_chunk)
{
    /* NOLINTNEXTLINE(*.NullPointerArithm): the analyzer lets a failure return true */
    const uint64_t offset = (uint64_t)(text.bytes.data - doc->file->bytes.data);
    if (!source_decode_text(&text, doc->scratch)) {
        return false;
    }
    const span json = span_of_bytes(text.bytes);
    json_error_t problem;
    doc->root.json = json_loadb(json.begin, (size_t)(span_trim(json).end - json.begin),
                                JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &problem);
    if (doc->root.json) {
        return true;
    }
    return is_chunk
               ? fail_at_byte(doc->file, offset + (uint32_t)problem.position, "%s", problem.text)
               : fail(text.error, MOTER_ERROR_MALFORMED, "%s:%d: %s", text.path,
                      MAX(problem.line, 1), problem.text);
}

static bool check_version(gltf_document *doc)
{
    const gltf_item asset = gltf_field(doc->root, "asset");
    const gltf_item stated = gltf_field(asset, "version");
    /* Early exporters wrote a number. */
    const char *version = !json_is_number(stated.json)         ? gltf_string(doc, stated, nullptr)
                          : json_number_value(stated.json) < 2 ? "1"
                                                               : "2";
    if (!version) {
        return gltf_fail(doc, asset, "this JSON is not glTF: it has no \"asset\" with a version");
    }
    return version[0] == '2' || refuse_version(doc, version);
}

static bool check_extensions(gltf_document *doc)
{
    const gltf_item required = gltf_field(doc->root, "extensionsRequired");
    for (uint32_t i = 0; i < gltf_length(doc, required); i++) {
        const char *name = gltf_string(doc, gltf_element(required, i), "");
        bool known = false;
        for (size_t k = 0; k < COUNT_OF(KNOWN_EXTENSIONS); k++) {
            known |= strcmp(name, KNOWN_EXTENSIONS[k]) == 0;
        }
        if (!known && !doc->failed) {
            return fail(doc->load->error, MOTER_ERROR_UNSUPPORTED,
                        "the file requires %.100s, which moter lacks; export it without that",
                        name);
        }
    }
    return true;
}

bool gltf_open(gltf_document *doc, loader *load, source *file)
{
    *doc = (gltf_document){.load = load, .scratch = &load->scratch, .file = file};
    source text = *file;
    const bool is_binary = is_glb(file->bytes);
    if (is_binary) {
        text.bytes = (moter_bytes){};
    }
    if ((is_binary && !split_chunks(doc, &text.bytes)) || !parse_json(doc, text, is_binary) ||
        !check_version(doc) || !check_extensions(doc)) {
        return false;
    }
    doc->buffers = ARENA_NEW(doc->scratch, moter_bytes, gltf_count(doc, "buffers"));
    doc->accessors = ARENA_NEW(doc->scratch, gltf_floats, gltf_count(doc, "accessors"));
    doc->images = ARENA_NEW(doc->scratch, const moter_texture *, gltf_count(doc, "images"));
    return doc->buffers && doc->accessors && doc->images && !doc->failed;
}
