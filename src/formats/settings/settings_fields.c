#include "formats/settings/settings_fields.h"

#include "base/text.h"

#include <math.h>

static const char *const EXPECTED[] = {
    [FIELD_TEXT] = "text in quotes",
    [FIELD_POSITIVE] = "a number above 0",
    [FIELD_WHOLE] = "a whole number from 0",
    [FIELD_FLAG] = "true or false",
    [FIELD_PAIR] = "two numbers, like [0, 0.1]",
    [FIELD_LIST] = "a list",
    [FIELD_ANY] = "given",
};

bool settings_is_whole(const json_t *value)
{
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

static bool is_modest_number(const json_t *value)
{
    return json_is_number(value) && fabs(json_number_value(value)) < 1e18;
}

static bool has_kind(const json_t *value, field_kind kind)
{
    switch (kind) {
    case FIELD_TEXT:
        return json_is_string(value);
    case FIELD_POSITIVE:
        return is_modest_number(value) && json_number_value(value) > 0;
    case FIELD_WHOLE:
        return settings_is_whole(value);
    case FIELD_FLAG:
        return json_is_boolean(value);
    case FIELD_PAIR:
        return json_array_size(value) == 2 && is_modest_number(json_array_get(value, 0)) &&
               is_modest_number(json_array_get(value, 1));
    case FIELD_LIST:
        return json_is_array(value);
    default:
        return value;
    }
}

static bool is_listed(const char *name, const settings_field *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, fields[i].name) == 0) {
            return true;
        }
    }
    return false;
}

bool settings_check_fields(loader *load, const settings *file, const char *what, json_t *object,
                           const settings_field *fields, size_t count)
{
    if (!json_is_object(object)) {
        return fail(load->error, MOTER_ERROR_MALFORMED, "%s: %s must be an object in braces",
                    file->path, what);
    }
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        if (!is_listed(name, fields, count)) {
            char near[128];
            text_list_near(near, sizeof near, span_of(name), &fields->name, count, sizeof *fields);
            return fail(load->error, MOTER_ERROR_MALFORMED, "%s: in %s: unknown field \"%s\"%s%s",
                        file->path, what, name, *near ? "; near names: " : "", near);
        }
    }
    for (const settings_field *field = fields; field < fields + count; field++) {
        if (json_is_null(json_object_get(object, field->name))) {
            json_object_del(object, field->name);
        }
        const json_t *value = json_object_get(object, field->name);
        if ((value || field->is_needed) && !has_kind(value, field->kind)) {
            return fail(load->error, MOTER_ERROR_MALFORMED, "%s: in %s: \"%s\" must be %s",
                        file->path, what, field->name, EXPECTED[value ? field->kind : FIELD_ANY]);
        }
    }
    return true;
}
