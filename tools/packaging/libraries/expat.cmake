library(expat expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c)
# Its sources include this header, but take their settings from anywhere.
file(TOUCH ${PROJECT_BINARY_DIR}/expat_config.h)
target_include_directories(expat PRIVATE ${PROJECT_BINARY_DIR})
# XML_DTD brings the guard against entities that expand without end.
target_compile_definitions(expat PRIVATE XML_STATIC BYTEORDER=1234 XML_DTD=1 XML_GE=1 XML_NS=1 XML_CONTEXT_BYTES=1024
  $<$<PLATFORM_ID:Linux>:HAVE_GETRANDOM>)
headers(. expat/lib/expat.h expat/lib/expat_external.h)
pkg_config(expat -DXML_STATIC "-lexpat -lm")
