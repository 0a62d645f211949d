#include "log/outputs/settings.h"

#include <errno.h>
#include <inttypes.h>

#define DEFAULT_FILE_COUNT 5
#define DEFAULT_FILE_SIZE (20 << 20)
#define DEFAULT_FACILITY 1

#define STREAMS (1u << TGPI_TARGET_INDEX)
#define FILES (1u << TGPI_TARGET_FILE)
#define JOURNALD (1u << TGPI_TARGET_JOURNALD)
#define SYSLOG (1u << TGPI_TARGET_SYSLOG)
#define CALLBACKS (1u << TGPI_TARGET_CALLBACK)

enum key {
	KEY_FOLDMULTILINES,
	KEY_FILECOUNT,
	KEY_FILESIZE,
	KEY_APPEND,
	KEY_MKDIRS,
	KEY_BUFFER,
	KEY_FORMAT,
	KEY_COLOR,
	KEY_SOCKET,
	KEY_FACILITY,
	KEY_ASYNC,
	KEYS,
};

static const struct {
	char name[16];
	unsigned int kinds;
	char kinds_in_words[32];
} keys[KEYS] = {
	[KEY_FOLDMULTILINES] = { "foldmultilines", ~0u, "" },
	[KEY_FILECOUNT] = { "filecount", FILES, "files" },
	[KEY_FILESIZE] = { "filesize", FILES, "files" },
	[KEY_APPEND] = { "append", FILES, "files" },
	[KEY_MKDIRS] = { "mkdirs", FILES, "files" },
	[KEY_BUFFER] = { "buffer", FILES | STREAMS, "files and streams" },
	[KEY_FORMAT] = { "format", ~0u, "" },
	[KEY_COLOR] = { "color", FILES | STREAMS | CALLBACKS, "files, streams and callbacks" },
	[KEY_SOCKET] = { "socket", JOURNALD | SYSLOG, "journald and syslog" },
	[KEY_FACILITY] = { "facility", SYSLOG, "syslog" },
	[KEY_ASYNC] = { "async", ~0u, "" },
};

/* A word's place in its list is its value. The gaps are facilities that a program cannot use. */
static const char formats[] = "text,json";
static const char async_modes[] = "off,drop,stall";
static const char colors[] = "auto,always,never";
static const char facilities[] =
	",user,mail,daemon,auth,syslog,lpr,news,uucp,cron,authpriv,ftp,,,,,"
	"local0,local1,local2,local3,local4,local5,local6,local7";

/* Not strtoull(), which needs a terminator and accepts blanks and signs. */
bool tgpi_take_number(struct tgpi_span *text, unsigned int base, uint64_t *out)
{
	const struct tgpi_span digits = { "0123456789abcdef", base };
	size_t length = text->length;

	for (*out = 0; text->length; *text = tgpi_span_after(*text, 1)) {
		size_t digit = tgpi_span_find(digits, tgpi_lower(text->text[0]));

		if (digit == base)
			break;
		if (__builtin_mul_overflow(*out, base, out) ||
		    __builtin_add_overflow(*out, digit, out))
			return false;
	}
	return text->length < length;
}

bool tgpi_parse_size(struct tgpi_span text, uint64_t *out)
{
	const struct tgpi_span suffixes = tgpi_span_of("kmgt");
	bool is_hex = tgpi_span_skip(&text, "0x") || tgpi_span_skip(&text, "0X");

	if (!tgpi_take_number(&text, is_hex ? 16 : 10, out) || text.length > 1)
		return false;
	if (text.length == 0)
		return true;

	size_t suffix = tgpi_span_find(suffixes, tgpi_lower(text.text[0]));

	return suffix < suffixes.length &&
	       !__builtin_mul_overflow(*out, UINT64_C(1) << 10 * (suffix + 1), out);
}

static int refuse_range(const char *key, uint64_t most, struct tgpi_buffer *reason)
{
	return tgpi_refuse(reason, EINVAL, "Invalid option: %s must be in range [0, %" PRIu64 "]",
			   key, most);
}

static int set_file_count(struct tgpi_span value, struct tgpi_settings *out,
			  struct tgpi_buffer *reason)
{
	uint64_t count;

	if (!tgpi_take_number(&value, 10, &count) || value.length || count > TGPI_MAX_FILE_COUNT)
		return refuse_range("filecount", TGPI_MAX_FILE_COUNT, reason);
	out->file_count = (unsigned int)count;
	out->file_count_given = true;
	return 0;
}

static int set_size(enum key key, struct tgpi_span value, uint64_t most, uint64_t *out,
		    struct tgpi_buffer *reason)
{
	if (tgpi_parse_size(value, out))
		return *out <= most ? 0 : refuse_range(keys[key].name, most, reason);
	refuse_range(keys[key].name, most, reason);
	return tgpi_refuse(
		reason, EINVAL,
		"A size is a whole number with no suffix or one of k, m, g and t, as in 10m.");
}

static int refuse_value(enum key key, const char *expected, struct tgpi_buffer *reason)
{
	return tgpi_refuse(reason, EINVAL, "Invalid option: %s must be %s.", keys[key].name,
			   expected);
}

static int set_flag(enum key key, struct tgpi_span value, bool *out, struct tgpi_buffer *reason)
{
	*out = tgpi_span_is(value, "true");
	return *out || tgpi_span_is(value, "false")
		       ? 0
		       : refuse_value(key, "'true' or 'false'", reason);
}

/* Return: the place of @value among @words, or -1. */
static int find_word(const char *words, struct tgpi_span value)
{
	struct tgpi_span rest = tgpi_span_of(words), word;

	for (int place = 0; value.length && tgpi_span_next(&rest, ',', &word); place++)
		if (tgpi_span_same_letters(word, value))
			return place;
	return -1;
}

static int set_word(enum key key, struct tgpi_span value, struct tgpi_settings *out,
		    struct tgpi_buffer *reason)
{
	int place;

	if (key == KEY_FORMAT) {
		place = find_word(formats, value);
		out->format = (enum tgpi_line_format)place;
		return place < 0 ? refuse_value(key, "'text' or 'json'", reason) : 0;
	}
	if (key == KEY_ASYNC) {
		out->async_given = true;
		out->async_mode = (enum tgp_async_mode)find_word(async_modes, value);
		return 0;
	}
	if (key == KEY_COLOR) {
		place = find_word(colors, value);
		out->color = (enum tgpi_color)place;
		return place < 0 ? refuse_value(key, "'auto', 'always' or 'never'", reason) : 0;
	}
	place = find_word(facilities, value);
	out->facility = (unsigned int)place;
	return place < 0 ? refuse_value(key,
					"one of user, mail, daemon, auth, syslog, lpr, news, uucp, "
					"cron, authpriv, ftp and local0 to local7",
					reason)
			 : 0;
}

static int set_socket(struct tgpi_span value, struct tgpi_settings *out, struct tgpi_buffer *reason)
{
	if (value.length == 0 || value.length > TGPI_MAX_SOCKET_PATH ||
	    tgpi_span_find(value, '"') < value.length || tgpi_span_find(value, ':') < value.length)
		return tgpi_refuse(
			reason, EINVAL,
			"Invalid option: socket must be a path of 1 to %d bytes with no colon or quote.",
			TGPI_MAX_SOCKET_PATH);
	memset(out->socket, 0, sizeof(out->socket));
	memcpy(out->socket, value.text, value.length);
	return 0;
}

static int set(enum key key, struct tgpi_span value, struct tgpi_settings *out,
	       struct tgpi_buffer *reason)
{
	switch (key) {
	case KEY_FOLDMULTILINES:
		return set_flag(key, value, &out->fold_multilines, reason);
	case KEY_FILECOUNT:
		return set_file_count(value, out, reason);
	case KEY_FILESIZE:
		return set_size(key, value, UINT64_MAX, &out->file_size, reason);
	case KEY_APPEND:
		return set_flag(key, value, &out->append, reason);
	case KEY_MKDIRS:
		return set_flag(key, value, &out->make_directories, reason);
	case KEY_BUFFER:
		return set_size(key, value, TGPI_MAX_BUFFER_SIZE, &out->buffer_size, reason);
	case KEY_SOCKET:
		return set_socket(value, out, reason);
	default:
		return set_word(key, value, out, reason);
	}
}

static int parse_pair(struct tgpi_span name, struct tgpi_span value,
		      const struct tgpi_target *target, struct tgpi_settings *out,
		      struct tgpi_buffer *reason)
{
	enum key key = 0;

	while (key < KEYS && !tgpi_span_is(name, keys[key].name))
		key++;

	bool suits = key < KEYS && keys[key].kinds & 1u << target->kind;

	/* The JVM refuses async=true as an unknown key, and so must we. */
	bool is_bad_mode = key == KEY_ASYNC && find_word(async_modes, value) < 0;

	if (suits && value.text && !is_bad_mode)
		return set(key, value, out, reason);
	tgpi_refuse(reason, EINVAL, "Invalid option '%s' for log output (%s%s).", TGPI_SHOW(name),
		    tgpi_target_prefix(target), TGPI_SHOW(target->name));
	if (is_bad_mode)
		tgpi_refuse(reason, EINVAL, "It takes 'drop', 'stall' or 'off'.");
	if (key < KEYS && !suits)
		tgpi_refuse(reason, EINVAL, "It is only for %s.", keys[key].kinds_in_words);
	return -EINVAL;
}

struct tgpi_settings tgpi_settings_default(void)
{
	return (struct tgpi_settings){ .facility = DEFAULT_FACILITY,
				       .file_count = DEFAULT_FILE_COUNT,
				       .file_size = DEFAULT_FILE_SIZE };
}

int tgpi_settings_parse(struct tgpi_span list, const struct tgpi_target *target,
			struct tgpi_settings *out, struct tgpi_buffer *reason)
{
	*out = tgpi_settings_default();
	return tgpi_settings_merge(list, target, out, reason);
}

int tgpi_settings_merge(struct tgpi_span list, const struct tgpi_target *target,
			struct tgpi_settings *out, struct tgpi_buffer *reason)
{
	struct tgpi_span value, name;
	int rc = 0;

	if (list.length == 0)
		return 0;
	while (rc == 0 && tgpi_span_next(&list, ',', &value) && tgpi_span_next(&value, '=', &name))
		rc = parse_pair(name, value, target, out, reason);
	return rc;
}

/* As the JVM shows it, but never rounded, and without the "B" that it cannot read back. */
static void spell_size(enum key key, uint64_t size, struct tgpi_buffer *buffer)
{
	static const char units[][2] = { "", "K", "M", "G" };
	size_t unit = 0;

	for (; unit + 1 < TGPI_LENGTH(units) && size / 1024 >= 100 && size % 1024 == 0; unit++)
		size /= 1024;
	tgpi_buffer_printf(buffer, ",%s=%" PRIu64 "%s", keys[key].name, size, units[unit]);
}

static void spell_word(enum key key, const char *words, unsigned int place,
		       struct tgpi_buffer *buffer)
{
	struct tgpi_span rest = tgpi_span_of(words), word;

	do
		tgpi_span_next(&rest, ',', &word);
	while (place--);
	tgpi_buffer_printf(buffer, ",%s=%.*s", keys[key].name, (int)word.length, word.text);
}

void tgpi_settings_spell(const struct tgpi_settings *settings, const struct tgpi_target *target,
			 struct tgpi_buffer *buffer)
{
	tgpi_buffer_printf(buffer, "foldmultilines=%s",
			   settings->fold_multilines ? "true" : "false");
	if (target->kind == TGPI_TARGET_FILE) {
		tgpi_buffer_printf(buffer, ",filecount=%u", settings->file_count);
		spell_size(KEY_FILESIZE, settings->file_size, buffer);
	}
	if (settings->append)
		tgpi_buffer_add_text(buffer, ",append=true");
	if (settings->make_directories)
		tgpi_buffer_add_text(buffer, ",mkdirs=true");
	if (settings->buffer_size)
		spell_size(KEY_BUFFER, settings->buffer_size, buffer);
	if (settings->format != TGPI_FORMAT_TEXT)
		spell_word(KEY_FORMAT, formats, settings->format, buffer);
	if (settings->color != TGPI_COLOR_AUTO)
		spell_word(KEY_COLOR, colors, settings->color, buffer);
	if (settings->async_given)
		spell_word(KEY_ASYNC, async_modes, settings->async_mode, buffer);
	if (tgpi_settings_name_a_path(settings))
		tgpi_buffer_printf(buffer, ",socket=%s", settings->socket);
	if (target->kind == TGPI_TARGET_SYSLOG && settings->facility != DEFAULT_FACILITY)
		spell_word(KEY_FACILITY, facilities, settings->facility, buffer);
}
