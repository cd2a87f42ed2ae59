/* Checked access to the document's JSON. */
#include "formats/gltf/document.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

bool gltf_fail(gltf_document *doc, gltf_item where, const char *format, ...)
{
    if (doc->failed) {
        return false;
    }
    doc->failed = true;
    char prefix[64] = "";
    if (where.list) {
        snprintf(prefix, sizeof prefix, "%s[%u]: ", where.list, where.index);
    }
    va_list arguments;
    va_start(arguments, format);
    error_format(doc->load->error, MOTER_ERROR_MALFORMED, prefix, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_present_as(gltf_document *doc, gltf_item item, bool fits, const char *kind)
{
    return item.json && (fits || gltf_fail(doc, item, "\"%s\" must be %s", item.key, kind));
}

gltf_item gltf_field(gltf_item object, const char *key)
{
    json_t *value = json_object_get(object.json, key);
    return (gltf_item){json_is_null(value) ? nullptr : value, object.list, object.index, key};
}

gltf_item gltf_element(gltf_item array, uint32_t index)
{
    array.json = json_array_get(array.json, index);
    return array;
}

gltf_item gltf_extension(gltf_item object, const char *name)
{
    return gltf_field(gltf_field(object, "extensions"), name);
}

uint32_t gltf_length(gltf_document *doc, gltf_item array)
{
    return is_present_as(doc, array, json_is_array(array.json), "a list")
               ? (uint32_t)json_array_size(array.json)
               : 0;
}

uint32_t gltf_count(gltf_document *doc, const char *list)
{
    return gltf_length(doc, gltf_field(doc->root, list));
}

gltf_item gltf_entry(const gltf_document *doc, const char *list, uint32_t index)
{
    return (gltf_item){json_array_get(json_object_get(doc->root.json, list), index), list, index,
                       list};
}

gltf_item gltf_follow(gltf_document *doc, gltf_item reference, const char *list)
{
    const uint32_t index = gltf_integer(doc, reference, GLTF_NONE);
    const gltf_item entry = gltf_entry(doc, list, index);
    if (index == GLTF_NONE || json_is_object(entry.json)) {
        return entry;
    }
    gltf_fail(doc, reference, "\"%s\" refers to %s[%u], which is %s", reference.key, list, index,
              entry.json ? "not an object" : "not there");
    return gltf_entry(doc, list, GLTF_NONE);
}

gltf_item gltf_require(gltf_document *doc, gltf_item reference, const char *list)
{
    if (!reference.json) {
        gltf_fail(doc, reference, "\"%s\" is missing", reference.key);
    }
    return gltf_follow(doc, reference, list);
}

uint32_t gltf_integer(gltf_document *doc, gltf_item item, uint32_t if_absent)
{
    const double value = json_number_value(item.json);
    const bool fits =
        json_is_number(item.json) && value >= 0 && value < UINT32_MAX && value == floor(value);
    return is_present_as(doc, item, fits, "a whole number from 0 to 4294967294") ? (uint32_t)value
                                                                                 : if_absent;
}

double gltf_number(gltf_document *doc, gltf_item item, double if_absent)
{
    const double value = json_number_value(item.json);
    const bool fits = json_is_number(item.json) && fabs(value) <= FLT_MAX;
    return is_present_as(doc, item, fits, "a number that a float can hold") ? value : if_absent;
}

const char *gltf_string(gltf_document *doc, gltf_item item, const char *if_absent)
{
    return is_present_as(doc, item, json_is_string(item.json), "a string")
               ? json_string_value(item.json)
               : if_absent;
}

bool gltf_numbers(gltf_document *doc, gltf_item item, float *values, uint32_t count)
{
    if (!item.json) {
        return false;
    }
    if (gltf_length(doc, item) != count) {
        return gltf_fail(doc, item, "\"%s\" must be a list of %u numbers", item.key, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        values[i] = (float)gltf_number(doc, gltf_element(item, i), 0);
    }
    return true;
}
