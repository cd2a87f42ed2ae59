#include "formats/files/archive.h"

#include "base/path.h"
#include "base/source.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <zip.h>

constexpr int PAK_HEADER_SIZE = 12;
constexpr int PAK_ENTRY_SIZE = 64;
constexpr int PAK_NAME_SIZE = 56;
constexpr int NAME_SIZE = 1024;

/* Deflate reaches 1000 to 1, but real files that do so are small. */
constexpr int LARGEST_TRUSTED_SIZE = 32 << 20;
constexpr int LARGEST_RATIO = 100;

bool is_archive_name(const char *path)
{
    return path_has_extension(path, ".pak") || path_has_extension(path, ".pk3") ||
           path_has_extension(path, ".zip");
}

bool is_archive(moter_bytes bytes)
{
    return bytes_start_with(bytes, "PACK") || bytes_start_with(bytes, "PK\3\4") ||
           bytes_start_with(bytes, "PK\5\6");
}

/* Leaves names with one "/" between them, none of which is "." or "..". So no entry's name can
 * lead out of its archive. Returns false if the name is too long. */
static bool tidy_name(char tidy[NAME_SIZE], const char *name)
{
    size_t used = 0;
    while (*(name += strspn(name, "/\\"))) {
        const span step = {name, name + strcspn(name, "/\\")};
        if (span_equals(step, "..")) {
            const char *slash = memrchr(tidy, '/', used);
            used = slash ? (size_t)(slash - tidy) : 0;
        } else if (!span_equals(step, ".")) {
            if (used + span_length(step) + 3 > NAME_SIZE) {
                return false;
            }
            tidy[used] = '/';
            used += used > 0;
            memcpy(tidy + used, step.begin, span_length(step));
            used += span_length(step);
        }
        name = step.end;
    }
    tidy[used] = '\0';
    return true;
}

static bool add_entry(archive *pack, arena *memory, archive_entry entry)
{
    char name[NAME_SIZE];
    if (!tidy_name(name, entry.name) || !*name ||
        strchr("/\\", entry.name[strlen(entry.name) - 1])) {
        return true;
    }
    entry.name = arena_string(memory, name);
    entry.order = pack->entry_count;
    archive_entry *slot =
        entry.name ? ARENA_APPEND(memory, pack->entries, pack->entry_count) : nullptr;
    if (slot) {
        *slot = entry;
    }
    return slot;
}

static bool open_file(archive *pack, moter_error *error)
{
    if (!pack->is_zip) {
        pack->pak = pack->pak ? pack->pak : fopen(pack->path, "rbe");
        return pack->pak || fail_errno(error, pack->path);
    }
    int code = 0;
    pack->zip = pack->zip ? pack->zip : zip_open(pack->path, ZIP_RDONLY, &code);
    if (!pack->zip) {
        zip_error_t problem;
        zip_error_init_with_code(&problem, code);
        fail(error, MOTER_ERROR_MALFORMED, "%s: the archive is cut off or damaged (%s)", pack->path,
             code == ZIP_ER_NOZIP ? "it has no directory" : zip_error_strerror(&problem));
        zip_error_fini(&problem);
    }
    return pack->zip;
}

static bool read_zip_directory(archive *pack, arena *memory)
{
    for (zip_int64_t i = 0; i < zip_get_num_entries(pack->zip, 0); i++) {
        zip_stat_t file;
        if (zip_stat_index(pack->zip, (zip_uint64_t)i, ZIP_FL_ENC_RAW, &file) == 0 &&
            !add_entry(pack, memory,
                       (archive_entry){.name = file.name,
                                       .place = file.index,
                                       .size = file.size,
                                       .packed_size = file.comp_size})) {
            return false;
        }
    }
    return true;
}

/* Moves to a range of the PAK, if the file holds it. */
static bool pak_seek(const archive *pack, int64_t offset, int64_t size, const char *what,
                     moter_error *error)
{
    const source file = {.path = pack->path, .error = error};
    return (offset + size <= pack->size && fseeko(pack->pak, offset, SEEK_SET) == 0) ||
           fail_at_byte(&file, (uint64_t)offset,
                        "the archive is cut off: it ends at byte %" PRId64
                        ", too soon for %s (%" PRId64 " bytes)",
                        pack->size, what, size);
}

static bool read_pak_directory(archive *pack, arena *memory, const uint8_t *header)
{
    const uint32_t size = load_u32(header + 8);
    if (!pak_seek(pack, 0, PAK_HEADER_SIZE, "its header", memory->error) ||
        !pak_seek(pack, load_u32(header + 4), size, "its directory", memory->error)) {
        return false;
    }
    uint8_t record[PAK_ENTRY_SIZE];
    for (uint32_t i = 0; i < size / PAK_ENTRY_SIZE && fread(record, sizeof record, 1, pack->pak);
         i++) {
        const archive_entry entry = {.name = (const char *)record,
                                     .place = load_u32(record + PAK_NAME_SIZE),
                                     .size = load_u32(record + PAK_NAME_SIZE + 4),
                                     .packed_size = load_u32(record + PAK_NAME_SIZE + 4)};
        record[PAK_NAME_SIZE] = 0;
        if (!add_entry(pack, memory, entry)) {
            return false;
        }
    }
    return true;
}

static int compare_entries(const void *first, const void *second)
{
    const archive_entry *a = first, *b = second;
    const int by_name = strcasecmp(a->name, b->name);
    return by_name ? by_name : (a->order > b->order) - (a->order < b->order);
}

bool archive_open(archive *pack, arena *memory)
{
    uint8_t header[PAK_HEADER_SIZE] = {};
    if (!open_file(pack, memory->error)) {
        return false;
    }
    const moter_bytes start = {header, fread(header, 1, sizeof header, pack->pak)};
    pack->size = fseeko(pack->pak, 0, SEEK_END) == 0 ? ftello(pack->pak) : 0;
    if (!is_archive(start)) {
        return fail(memory->error, MOTER_ERROR_UNSUPPORTED, "%s: not a PAK or PK3 archive",
                    pack->path);
    }
    pack->is_zip = bytes_start_with(start, "PK");
    if (pack->is_zip) {
        archive_close(pack);
    }
    if (!(pack->is_zip ? open_file(pack, memory->error) && read_zip_directory(pack, memory)
                       : read_pak_directory(pack, memory, header))) {
        return false;
    }
    if (pack->entry_count > 0) {
        qsort(pack->entries, pack->entry_count, sizeof *pack->entries, compare_entries);
    }
    return true;
}

void archive_close(archive *pack)
{
    if (pack->pak) {
        fclose(pack->pak);
    }
    if (pack->zip) {
        zip_discard(pack->zip);
    }
    pack->pak = nullptr;
    pack->zip = nullptr;
}

static uint32_t first_entry_from(const archive *pack, const char *name)
{
    uint32_t low = 0, high = pack->entry_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (strcasecmp(pack->entries[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

archive_entry *archive_find(const archive *pack, const char *name)
{
    char tidy[NAME_SIZE];
    if (!tidy_name(tidy, name)) {
        return nullptr;
    }
    const uint32_t at = first_entry_from(pack, tidy);
    const bool found = at < pack->entry_count && strcasecmp(pack->entries[at].name, tidy) == 0;
    return found ? &pack->entries[at] : nullptr;
}

bool archive_list(const archive *pack, const char *folder, moter_visit_entry *visit, void *context)
{
    char prefix[NAME_SIZE];
    if (!tidy_name(prefix, folder)) {
        return false;
    }
    size_t depth = strlen(prefix);
    if (depth > 0) {
        memcpy(prefix + depth++, "/", 2);
    }
    const char *previous = nullptr;
    for (uint32_t i = first_entry_from(pack, prefix);
         i < pack->entry_count && strncasecmp(pack->entries[i].name, prefix, depth) == 0; i++) {
        const char *rest = pack->entries[i].name + depth;
        const size_t length = strcspn(rest, "/");
        if (!previous || strncasecmp(previous, rest, length + 1) != 0) {
            char name[NAME_SIZE];
            memcpy(name, rest, length);
            name[length] = '\0';
            visit(context, name, rest[length] == '/');
        }
        previous = rest;
    }
    return previous || depth == 0;
}

static bool unpack(const archive *pack, const archive_entry *entry, uint8_t *data,
                   moter_error *error)
{
    zip_file_t *file = zip_fopen_index(pack->zip, entry->place, 0);
    uint8_t surplus;
    /* The checksum is compared by the read that meets the end. */
    const bool ok = file && zip_fread(file, data, entry->size) == (zip_int64_t)entry->size &&
                    zip_fread(file, &surplus, 1) == 0;
    if (!ok) {
        zip_error_t *problem = file ? zip_file_get_error(file) : zip_get_error(pack->zip);
        fail(error, MOTER_ERROR_MALFORMED, "%s/%s: cannot be unpacked: %s", pack->path, entry->name,
             zip_error_code_zip(problem) ? zip_error_strerror(problem)
                                         : "its size is not what the directory says");
    }
    if (file) {
        zip_fclose(file);
    }
    return ok;
}

static bool is_believable(uint64_t size, uint64_t packed_size)
{
    return size <= LARGEST_TRUSTED_SIZE || size / LARGEST_RATIO <= packed_size;
}

/* A bomb is one huge entry, or many that are each small enough or share their data. */
static bool prepare_read(const archive *pack, const archive_entry *entry, moter_error *error)
{
    if (!pack->is_zip &&
        !pak_seek(pack, (int64_t)entry->place, (int64_t)entry->size, entry->name, error)) {
        return false;
    }
    const uint64_t total = entry->size + MIN(pack->unpacked, UINT64_MAX - entry->size);
    return (is_believable(entry->size, entry->packed_size) &&
            is_believable(total, (uint64_t)pack->size)) ||
           fail(error, MOTER_ERROR_LIMIT,
                "%s/%s: the archive would unpack to %" PRIu64
                " MiB, past the limit of %d times its packed size",
                pack->path, entry->name, total >> 20, LARGEST_RATIO);
}

uint8_t *archive_read(archive *pack, const archive_entry *entry, arena *memory)
{
    moter_error *error = memory->error;
    uint8_t *data = open_file(pack, error) && prepare_read(pack, entry, error)
                        ? arena_array(memory, entry->size, 1)
                        : nullptr;
    if (!data) {
        return nullptr;
    }
    pack->unpacked += entry->size;
    if (pack->is_zip ? unpack(pack, entry, data, error)
                     : fread(data, 1, entry->size, pack->pak) == entry->size ||
                           fail(error, MOTER_ERROR_FILE, "%s: cannot be read", pack->path)) {
        return data;
    }
    arena_release(memory, data);
    return nullptr;
}
