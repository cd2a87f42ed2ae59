#include "formats/quake3/shader_scripts.h"

#include "base/number.h"
#include "base/path.h"
#include "formats/files/neighbours.h"
#include "formats/quake3/q3_tokens.h"
#include "formats/textures/textures.h"

#include <ctype.h>

constexpr int MOST_PICTURES = 8;

typedef struct shader_script {
    span name, body;
    const char *path;
} shader_script;

typedef struct stage {
    span pictures[MOST_PICTURES];
    uint32_t picture_count;
    float rate; /* pictures a second */
    moter_alpha alpha;
    float alpha_cutoff;
    bool clamps, reflects, is_white;
    bool mixes; /* with the stages below it, in whatever way */
} stage;

static span without_extension(span name)
{
    for (const char *at = name.end; at > name.begin && at[-1] != '/' && at[-1] != '\\'; at--) {
        if (at[-1] == '.') {
            return (span){name.begin, at - 1};
        }
    }
    return name;
}

static bool index_file(loader *load, shader_library *library, const char *path)
{
    /* Only the files whose scripts are used become sources of the model. */
    const moter_files *files = load->options.files;
    source file = {.path = path};
    if (!files->read(files->user, path, &file.bytes, nullptr) ||
        !source_decode_text(&file, &load->scratch)) {
        return true;
    }
    span text = span_of_bytes(file.bytes);
    for (span name = {}, word; q3_take_word(&text, &word); name = word) {
        if (span_equals(word, "{")) {
            shader_script *script =
                ARENA_APPEND(&load->scratch, library->scripts, library->script_count);
            if (!script) {
                return false;
            }
            /* The end of "Material.001" is no extension. */
            const bool is_numbered = !span_is_empty(name) && is_digit(name.end[-1]);
            *script = (shader_script){is_numbered ? name : without_extension(name),
                                      q3_take_block(&text), path};
        }
    }
    return true;
}

/* The first script of a name wins, and the game prefers the last file. */
static bool index_folder(loader *load, shader_library *library, const char *folder)
{
    const folder_listing listing = neighbours_list(load, folder);
    for (uint32_t i = listing.count; i-- > 0;) {
        if (path_has_extension(listing.entries[i].name, ".shader")) {
            const char *path = path_join(&load->scratch, folder, listing.entries[i].name);
            if (!path || !index_file(load, library, path)) {
                return false;
            }
        }
    }
    return true;
}

static bool index_scripts(loader *load, shader_library *library)
{
    const moter_strings places = neighbours_places(load);
    library->is_read = true;
    for (uint32_t i = 0; i < places.count; i++) {
        const char *scripts = neighbour_folder(load, places.items[i], "scripts");
        if ((i == 0 && !index_folder(load, library, places.items[i])) ||
            (scripts && !index_folder(load, library, scripts))) {
            return false;
        }
    }
    return true;
}

static int plain_letter(char c)
{
    return c == '\\' ? '/' : tolower((unsigned char)c);
}

static bool ends_with_path(span name, span ending)
{
    const size_t length = span_length(ending);
    if (length > span_length(name) ||
        (length < span_length(name) && plain_letter(*(name.end - length - 1)) != '/')) {
        return false;
    }
    while (!span_is_empty(ending)) {
        if (plain_letter(*--name.end) != plain_letter(*--ending.end)) {
            return false;
        }
    }
    return true;
}

/* A name may begin with the author's own folders, so a script's path need only end it. */
static const shader_script *script_ending(const shader_library *library, span name)
{
    const shader_script *best = nullptr;
    for (uint32_t i = 0; i < library->script_count; i++) {
        const shader_script *script = &library->scripts[i];
        const size_t length = span_length(script->name);
        if (length > (best ? span_length(best->name) : 0) && ends_with_path(name, script->name) &&
            (length == span_length(name) || memchr(script->name.begin, '/', length))) {
            best = script;
        }
    }
    return best;
}

/* If memory runs out, nothing is found and the load fails at its end. */
static const shader_script *find_script(loader *load, shader_library *library, span name)
{
    if (span_is_empty(name) || (!library->is_read && !index_scripts(load, library))) {
        return nullptr;
    }
    const shader_script *script = is_digit(name.end[-1]) ? script_ending(library, name) : nullptr;
    return script ? script : script_ending(library, without_extension(name));
}

static void read_blend(stage *layer, span *text)
{
    const span from = q3_take_argument(text), onto = q3_take_argument(text);
    const bool is_filter = span_equals(from, "GL_DST_COLOR") || span_equals(from, "GL_ZERO");
    layer->mixes = !span_equals(from, "GL_ONE") || !span_equals(onto, "GL_ZERO");
    if (span_equals(from, "add") || (!is_filter && (span_equals(onto, "GL_ONE") ||
                                                    span_equals(onto, "GL_ONE_MINUS_SRC_COLOR")))) {
        layer->alpha = MOTER_ALPHA_ADD;
    } else if (span_equals(from, "blend") || span_equals(onto, "GL_ONE_MINUS_SRC_ALPHA")) {
        layer->alpha = MOTER_ALPHA_BLEND;
    }
}

static void read_pictures(stage *layer, span *text, uint32_t most)
{
    for (span name; layer->picture_count < most && !span_is_empty(name = q3_take_argument(text));) {
        layer->is_white = span_equals(name, "$whiteimage") || span_equals(name, "*white");
        if (*name.begin != '$' && *name.begin != '*') {
            layer->pictures[layer->picture_count++] = name;
        }
    }
}

static stage read_stage(span text)
{
    stage layer = {};
    for (span word; q3_take_word(&text, &word);) {
        if (span_equals(word, "map") || span_equals(word, "clampmap")) {
            layer.clamps = span_equals(word, "clampmap");
            read_pictures(&layer, &text, 1);
        } else if (span_equals(word, "diffuseMap") || span_equals(word, "material")) {
            read_pictures(&layer, &text, 1);
        } else if (span_equals(word, "animMap") || span_equals(word, "animClampMap")) {
            layer.clamps = span_equals(word, "animClampMap");
            span_to_float(q3_take_argument(&text), &layer.rate);
            read_pictures(&layer, &text, MOST_PICTURES);
        } else if (span_equals(word, "tcGen") || span_equals(word, "texGen")) {
            layer.reflects = span_equals(q3_take_argument(&text), "environment");
        } else if (span_equals(word, "blendFunc")) {
            read_blend(&layer, &text);
        } else if (span_equals(word, "alphaFunc")) {
            const span test = q3_take_argument(&text);
            layer.alpha_cutoff = span_equals(test, "GE128") ? 0.5f
                                 : span_equals(test, "GT0") ? 0.5f / 255
                                                            : 0;
        }
    }
    if (layer.alpha == MOTER_ALPHA_OPAQUE && layer.alpha_cutoff > 0) {
        layer.alpha = MOTER_ALPHA_MASK;
    }
    return layer;
}

static bool picture_exists(loader *load, span name)
{
    const char *text = arena_text(&load->scratch, name.begin, span_length(name));
    return text && texture_locate(load, load->model->path, text);
}

/* How well a stage stands for the whole surface. */
static int stage_rank(loader *load, const stage *layer, const char *shader)
{
    if (layer->picture_count == 0) {
        return layer->is_white;
    }
    const int rank = layer->reflects || layer->alpha == MOTER_ALPHA_ADD ? 2 : 5;
    if (!picture_exists(load, layer->pictures[0])) {
        return rank;
    }
    const span own_name = without_extension(span_of(path_name(shader)));
    return rank + (ends_with_path(without_extension(layer->pictures[0]), own_name) ? 4 : 2);
}

static const moter_texture *find_picture(loader *load, span name)
{
    const char *text = arena_text(&load->scratch, name.begin, span_length(name));
    return text ? texture_find(load, text) : nullptr;
}

/* A ring is made of copies, since other surfaces may show the same pictures at rest. */
static const moter_texture *find_flipbook(loader *load, const stage *layer)
{
    if (layer->picture_count == 1 || !(layer->rate >= 1e-3f && layer->rate <= 1e3f) ||
        load->texture_override) {
        return find_picture(load, layer->pictures[0]);
    }
    moter_texture *ring[MOST_PICTURES] = {};
    for (uint32_t i = 0; i < layer->picture_count; i++) {
        const moter_texture *still = find_picture(load, layer->pictures[i]);
        ring[i] = still ? texture_add(load, still->origin, still->path, still->encoded) : nullptr;
        if (!ring[i]) {
            return nullptr;
        }
    }
    for (uint32_t i = 0; i < layer->picture_count; i++) {
        ring[i]->next = ring[(i + 1) % layer->picture_count];
        ring[i]->seconds = 1 / (double)layer->rate;
    }
    return ring[0];
}

static bool hide(moter_material *material)
{
    material->alpha = MOTER_ALPHA_MASK;
    material->color.a = 0;
    return true;
}

static bool apply_script(loader *load, span text, moter_material *material)
{
    stage diffuse = {};
    uint32_t stage_count = 0;
    int best_rank = 0;
    span editor_picture = {};
    bool draws = true;
    for (span word; q3_take_word(&text, &word);) {
        if (span_equals(word, "{") || span_equals(word, "diffuseMap")) {
            /* The second is short for a stage. */
            const stage layer =
                read_stage(*word.begin == '{' ? q3_take_block(&text)
                                              : (span){word.begin, q3_take_argument(&text).end});
            /* A later stage only paints on the first, unless it covers it. */
            if (stage_count++ == 0 || (!layer.mixes && layer.alpha == MOTER_ALPHA_OPAQUE)) {
                material->alpha = layer.alpha;
                material->alpha_cutoff = layer.alpha_cutoff > 0 ? layer.alpha_cutoff : 0.5f;
            }
            const int rank = stage_rank(load, &layer, material->name);
            diffuse = rank > best_rank ? layer : diffuse;
            best_rank = MAX(rank, best_rank);
        } else if (span_equals(word, "qer_editorimage")) {
            editor_picture = q3_take_argument(&text);
        } else if (span_equals(word, "cull")) {
            material->two_sided = !span_equals(q3_take_argument(&text), "front");
        } else if (span_equals(word, "surfaceparm")) {
            draws &= !span_equals(q3_take_argument(&text), "nodraw");
        }
    }
    if (stage_count == 0 && !draws) {
        return hide(material);
    }
    material->wrap[0] = material->wrap[1] = diffuse.clamps ? MOTER_WRAP_CLAMP : MOTER_WRAP_REPEAT;
    if (diffuse.picture_count > 0) {
        return (material->texture = find_flipbook(load, &diffuse));
    }
    const span name = span_of(material->name);
    const bool is_last_resort = !span_is_empty(editor_picture) && !picture_exists(load, name);
    return diffuse.is_white ||
           (material->texture = find_picture(load, is_last_resort ? editor_picture : name));
}

static bool make_material(loader *load, shader_library *library, moter_material *material)
{
    const span name = span_of(material->name);
    const shader_script *script = find_script(load, library, name);
    if (script) {
        return strings_add(load->memory, &load->model->sources, script->path) &&
               apply_script(load, script->body, material);
    }
    if (ends_with_path(name, span_of("nodraw"))) {
        return hide(material);
    }
    return (material->texture = texture_find(load, material->name));
}

bool shader_exists(loader *load, shader_library *library, span name)
{
    return find_script(load, library, name) || ends_with_path(name, span_of("nodraw")) ||
           picture_exists(load, name);
}

bool shader_material(loader *load, shader_library *library, span name, moter_material *material)
{
    for (uint32_t i = 0; i < library->material_count; i++) {
        if (span_equals(name, library->materials[i].name)) {
            *material = library->materials[i];
            return true;
        }
    }
    *material = material_plain(arena_text(load->memory, name.begin, span_length(name)));
    moter_material *kept =
        material->name && make_material(load, library, material)
            ? ARENA_APPEND(&load->scratch, library->materials, library->material_count)
            : nullptr;
    if (kept) {
        *kept = *material;
    }
    return kept;
}
