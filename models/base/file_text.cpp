#include "models/base/file_text.h"

#include <QStringDecoder>

namespace cuestack {

QString textOf(const QByteArray& bytes) {
    return QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8)).decode(bytes);
}

QString strictTextOf(const QByteArray& bytes) {
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    const QString text = decoder.decode(bytes);
    // UTF-16 with no byte order mark is often valid UTF-8, with a zero between its letters.
    if (!decoder.hasError() && text.isValidUtf16() && !text.contains(QChar::Null)) return text;
    const qsizetype fault = text.indexOf(QChar::ReplacementCharacter);
    throw unknownEncoding(fault < 0 ? 0 : static_cast<int>(text.first(fault).count('\n')) + 1);
}

FormatError unknownEncoding(int line) {
    return FormatError("it is not UTF-8, so none of it was read; save it as UTF-8, which a spreadsheet calls CSV UTF-8",
                       line);
}

} // namespace cuestack
