// Unpacks what unicode_tables.py packed, when the runtime first meets a name that is not ASCII.
#include <zlib.h>

#include <cstddef>
#include <cstdlib>

namespace {

struct Table {
    std::size_t begin;
    std::size_t end;
    std::size_t stride;
};

#include "packed_tables.inc"

const unsigned char* unpack() {
    alignas(std::max_align_t) static unsigned char bytes[unpackedBytes];
    // utf8proc cannot report a want of memory here. Given all its output at once, zlib allocates only its state.
    alignas(std::max_align_t) static unsigned char state[8192];
    z_stream stream{.next_in = const_cast<unsigned char*>(packed),
                    .avail_in = sizeof packed,
                    .next_out = bytes,
                    .avail_out = sizeof bytes,
                    .zalloc = [](void*, uInt count, uInt size) -> void* {
                        return std::size_t{count} * size <= sizeof state ? state : nullptr;
                    },
                    .zfree = [](void*, void*) {}};
    if (inflateInit(&stream) != Z_OK || inflate(&stream, Z_FINISH) != Z_STREAM_END) std::abort();
    for (const Table& table : tables)
        for (std::size_t at = table.begin + table.stride; at < table.end; ++at) bytes[at] += bytes[at - table.stride];
    return bytes;
}

} // namespace

extern "C" const unsigned char* unpackedUnicodeTables() {
    static const unsigned char* const unpacked = unpack();
    return unpacked;
}
