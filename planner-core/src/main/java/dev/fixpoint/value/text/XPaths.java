package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathFactoryConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Evaluates XPath 1.0 with the JDK's engine. A document can load no other file or URL. */
public final class XPaths {
  private static final String MOST_DEPTH = "1000";
  private static final double MOST_VISITS = 1e9;

  /** What can lead from one node to all the others. */
  private static final Pattern WIDE_STEP =
      Pattern.compile(
          "//|(?:following|preceding|ancestor|descendant)[\\w-]*\\s*::|\\.\\.|[^\\w\\])*./]\\s*/");

  private XPaths() {}

  /** The value of each node that the path selects; an element has none. */
  public static List<@Nullable Object> values(String xml, String path) {
    NodeList nodes = (NodeList) evaluate(xml, path, XPathConstants.NODESET);
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < nodes.getLength(); i++) {
      values.add(nodes.item(i).getNodeValue());
    }
    return values;
  }

  public static String text(String xml, String path) {
    return (String) evaluate(xml, path, XPathConstants.STRING);
  }

  public static Boolean truth(String xml, String path) {
    return (Boolean) evaluate(xml, path, XPathConstants.BOOLEAN);
  }

  public static Double number(String xml, String path) {
    return (Double) evaluate(xml, path, XPathConstants.NUMBER);
  }

  private static Object evaluate(String xml, String path, QName result) {
    Document document = parse(xml);
    requireModestWork(document.getElementsByTagName("*").getLength(), path);
    try {
      XPathFactory factory = XPathFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      return factory.newXPath().evaluate(path, document, result);
    } catch (XPathExpressionException | XPathFactoryConfigurationException | RuntimeException e) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE",
          "'"
              + path
              + "' is no XPath that gives a "
              + result.getLocalPart().toLowerCase(Locale.ROOT),
          e);
    }
  }

  /**
   * The engine cannot be interrupted, and a wide step in a predicate is taken again for each node.
   */
  private static void requireModestWork(int elements, String path) {
    int predicate = path.indexOf('[');
    long searches =
        predicate < 0 ? 0 : WIDE_STEP.matcher(path.substring(predicate)).results().count();
    if (Math.pow(elements, 1.0 + searches) > MOST_VISITS) {
      throw SqlException.limitExceeded(
          "the XPath searches too large a document inside its predicates");
    }
  }

  private static Document parse(String xml) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      factory.setAttribute("jdk.xml.maxElementDepth", MOST_DEPTH);
      DocumentBuilder builder = factory.newDocumentBuilder();
      // The default handler would print to the standard error.
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(new InputSource(new StringReader(xml)));
    } catch (SAXException | IOException | ParserConfigurationException e) {
      throw new SqlException(
          "MALFORMED_RECORD_IN_PARSING", "the text is not XML: " + e.getMessage(), e);
    }
  }
}
