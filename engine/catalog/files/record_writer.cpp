#include "engine/catalog/files/record_writer.h"

namespace cuestack {

void RecordWriter::addUnlessEmpty(Json& object, const Comments& holderComments, const char* key, Json value) const {
    if (!value.items.empty() || !value.comments.empty() || (isForDesigner_ && holderComments.standBy(key)))
        object.add(key, std::move(value));
}

Json RecordWriter::commented(Json value, const Comments& comments) const {
    if (isForDesigner_ && !comments.empty()) placeComments(value, comments);
    return value;
}

Json RecordWriter::writeElement(const Cue& part) const {
    Json object = membersOf(part);
    if (part.cue && object.items.size() == 1 && !needsBraces(part.comments)) object = write(*part.cue);
    return commented(std::move(object), part.comments);
}

bool RecordWriter::needsBraces(const Comments& comments) const {
    return isForDesigner_ && std::ranges::any_of(comments.all(), [](const Comment& comment) {
               return !comment.path.empty() ||
                      (comment.place != CommentPlace::Above && comment.place != CommentPlace::After);
           });
}

} // namespace cuestack
