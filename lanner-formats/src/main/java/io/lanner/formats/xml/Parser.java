package io.lanner.formats.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.lanner.formats.mapping.Refusal;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;

/** Woodstox, set to fetch nothing, expand nothing and keep line ends as they are. */
final class Parser {
    static final XMLInputFactory FACTORY = new WstxInputFactory();

    static {
        FACTORY.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        FACTORY.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        FACTORY.setProperty(XMLInputFactory.IS_COALESCING, true);
        // Or errors would come later, and unchecked.
        FACTORY.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        FACTORY.setProperty(WstxInputProperties.P_NORMALIZE_LFS, false);
        FACTORY.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE);
    }

    private Parser() {}

    /** The parser's own words quote the body, so they are only the cause. */
    static Refusal malformed(XMLStreamException cause) {
        Refusal refusal = new Refusal("it is not well-formed XML in the encoding that it declares", cause);
        return cause.getLocation() == null
                ? refusal
                : refusal.atLine(cause.getLocation().getLineNumber());
    }
}
