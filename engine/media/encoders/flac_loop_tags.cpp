#include "engine/media/encoders/flac_loop_tags.h"

#include <taglib/flacfile.h>
#include <taglib/xiphcomment.h>

namespace cuestack {

void writeFlacLoopTags(const std::filesystem::path& path, FrameRange loop) {
    TagLib::FLAC::File file(path.c_str(), false);
    if (!file.isValid()) throw AudioFileError("its loop could not be written");
    file.xiphComment(true)->addField("LOOPSTART", std::to_string(loop.start));
    file.xiphComment()->addField("LOOPLENGTH", std::to_string(loop.end - loop.start));
    if (!file.save()) throw AudioFileError("its loop could not be written");
}

} // namespace cuestack
