#include "util/system/files.h"

#ifdef _WIN32

#include "util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

constexpr int MAX_WIDE_PATH = 4096;
constexpr DWORD SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

typedef struct wide_path {
    WCHAR chars[MAX_WIDE_PATH];
} wide_path;

/* Returns an empty path, which no call accepts, if `path` is too long. */
static wide_path utf8_to_wide_path(const char *path) {
    wide_path result;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, result.chars, MAX_WIDE_PATH))
        result.chars[0] = 0;
    return result;
}

static void set_errno_from_last_error() {
    DWORD code = GetLastError();
    errno = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? ENOENT
            : code == ERROR_INVALID_NAME                                 ? EINVAL
                                                                         : EACCES;
}

static HANDLE open_for_query(const char *path, DWORD disposition) {
    HANDLE handle = CreateFileW(utf8_to_wide_path(path).chars, 0, SHARE_ALL, nullptr, disposition,
                                FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        set_errno_from_last_error();
    return handle;
}

static file_info get_handle_info(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &info))
        return (file_info){.exists = handle != INVALID_HANDLE_VALUE};
    bool is_directory = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (file_info){.exists = true,
                       .is_regular = !is_directory,
                       .is_directory = is_directory,
                       .has_id = true,
                       .device = info.dwVolumeSerialNumber,
                       .inode = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                       .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow};
}

file_info bwi_get_file_info(const char *path) {
    /* A query would use up a named pipe's connection, and the console rejects one. */
    if (_strnicmp(path, "\\\\.\\pipe\\", strlen("\\\\.\\pipe\\")) == 0 ||
        _stricmp(path, "CON") == 0)
        return (file_info){.exists = true};
    HANDLE handle = open_for_query(path, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE)
        return (file_info){};
    file_info info = get_handle_info(handle);
    CloseHandle(handle);
    return info;
}

file_info bwi_get_descriptor_info(int descriptor) {
    return get_handle_info((HANDLE)_get_osfhandle(descriptor));
}

int bwi_parse_descriptor_path(const char *) {
    return -1;
}

const char *bwi_get_base_name(const char *path) {
    const char *name = path[0] && path[1] == ':' ? path + 2 : path;
    for (const char *cursor = name; *cursor; cursor++)
        if (*cursor == '/' || *cursor == '\\')
            name = cursor + 1;
    return name;
}

bool bwi_is_same_base_name(const char *first_name, const char *second_name) {
    return CompareStringOrdinal(utf8_to_wide_path(first_name).chars, -1,
                                utf8_to_wide_path(second_name).chars, -1, TRUE) == CSTR_EQUAL;
}

/* Windows resolves only an open file's path, so a missing target is created and deleted again. */
char *bwi_resolve_links(const char *path) {
    DWORD attributes = GetFileAttributesW(utf8_to_wide_path(path).chars);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return bwi_strdup_or_exit(path);
    HANDLE handle = open_for_query(path, OPEN_ALWAYS);
    if (handle == INVALID_HANDLE_VALUE)
        return nullptr;
    bool was_created = GetLastError() != ERROR_ALREADY_EXISTS;
    wide_path target;
    DWORD length = GetFinalPathNameByHandleW(handle, target.chars, MAX_WIDE_PATH, 0);
    CloseHandle(handle);
    errno = ENAMETOOLONG;
    if (length == 0 || length >= MAX_WIDE_PATH)
        return nullptr;
    if (was_created)
        DeleteFileW(target.chars);
    int capacity = 3 * (int)length + 1;
    char *resolved = bwi_calloc_or_exit((size_t)capacity);
    WideCharToMultiByte(CP_UTF8, 0, target.chars, -1, resolved, capacity, nullptr, nullptr);
    return resolved;
}

FILE *bwi_open_binary_file(const char *path, const char *access_mode) {
    return _wfopen(utf8_to_wide_path(path).chars, access_mode[0] == 'r' ? L"r+b" : L"wb");
}

static FILE *descriptor_to_stream(int descriptor) {
    if (descriptor < 0)
        return nullptr;
    _setmode(descriptor, _O_BINARY);
    FILE *file = _fdopen(descriptor, "wb");
    if (!file)
        _close(descriptor);
    return file;
}

FILE *bwi_open_duplicate_descriptor(int descriptor) {
    return descriptor_to_stream(_dup(descriptor));
}

/* Windows has no permission bits: the new file inherits its directory's access control list. */
FILE *bwi_create_exclusive_file(const char *path, file_info) {
    return descriptor_to_stream(
        _wopen(utf8_to_wide_path(path).chars, _O_WRONLY | _O_CREAT | _O_EXCL | _O_NOINHERIT, 0600));
}

bool bwi_flush_to_storage(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool bwi_replace_file(const char *source_path, const char *target_path) {
    bool ok =
        MoveFileExW(utf8_to_wide_path(source_path).chars, utf8_to_wide_path(target_path).chars,
                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    if (!ok)
        set_errno_from_last_error();
    return ok;
}

void bwi_delete_file(const char *path) {
    DeleteFileW(utf8_to_wide_path(path).chars);
}

/* Windows cannot lock a directory, so this locks a mutex named after its ID. */
intptr_t bwi_lock_directory(const char *path) {
    char name[64];
    snprintf(name, sizeof name, "beebworld-%llx",
             (unsigned long long)bwi_get_file_info(path).inode);
    HANDLE mutex = CreateMutexA(nullptr, FALSE, name);
    if (mutex)
        WaitForSingleObject(mutex, INFINITE);
    return (intptr_t)mutex;
}

void bwi_unlock_directory(intptr_t lock) {
    if (!lock)
        return;
    ReleaseMutex((HANDLE)lock);
    CloseHandle((HANDLE)lock);
}

#endif
