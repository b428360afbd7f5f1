#include "engine/capi/engine_table.h"

using namespace cuestack;
using namespace cuestack::library;

namespace {

/// `filesFor(KeyReader&)` says where the pack is.
template <class FilesFor>
cuestack_result addPackTo(cuestack_engine engine, const char* name, const cuestack_option* options,
                          const FilesFor& filesFor) {
    return withRuntime(engine, [&](Runtime& runtime) {
        required(name, "pack");
        OptionList list(options);
        KeyReader& keys = list.reader();
        const PackCheck check = readPackCheck(keys);
        GameFiles files = filesFor(keys);
        keys.refuseUnknownKeys();
        return resultOf(CUESTACK_OK, runtime.addPack(std::move(files), name, check).c_str());
    });
}

} // namespace

cuestack_result cuestack_add_pack(cuestack_engine engine, const char* pack, const cuestack_files* files,
                                  const cuestack_option* options) {
    return addPackTo(engine, pack, options, [&](KeyReader& /*keys*/) { return GameFiles(files, pack); });
}

cuestack_result cuestack_add_pack_memory(cuestack_engine engine, const char* pack, const void* bytes, size_t size,
                                         const cuestack_option* options) {
    return addPackTo(engine, pack, options,
                     [&](KeyReader& keys) { return GameFiles(bytes, size, readBorrows(keys), pack); });
}

cuestack_result cuestack_remove_pack(cuestack_engine engine, const char* pack) {
    return withRuntime(engine, [&](Runtime& runtime) { runtime.removePack(required(pack, "pack")); });
}
