#include "samples.h"

const char sample_obj[] = "o T\xC3\xBCr\nv 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n";

const char sample_stl[] = "solid part\nfacet normal 0 0 0\nouter loop\n"
                          "vertex 0 0 0\nvertex 1 0 0\nvertex 0 2 3\n"
                          "endloop\nendfacet\nendsolid part\n";

const char sample_ply[] = "ply\nformat ascii 1.0\nelement vertex 3\n"
                          "property float x\nproperty float y\nproperty float z\n"
                          "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                          "0 0 0\n1 0 0\n0 2 3\n3 0 1 2\n";

// In decimetres, with Z up. Two models have the one geometry, and the second has a pivot.
const char sample_fbx[] =
    "; FBX 7.4.0 project file\n"
    "FBXHeaderExtension: {\n FBXVersion: 7400\n Creator: \"A test\"\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
    "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
    "  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
    "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",10\n }\n}\n"
    "Objects: {\n"
    " Geometry: 1, \"Geometry::Plate\", \"Mesh\" {\n"
    "  Vertices: *9 {\n a: 0,0,0,1,0,0,0,2,3\n }\n"
    "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
    " Model: 2, \"Model::Left\", \"Mesh\" {\n  Properties70: {\n"
    "   P: \"DefaultAttributeIndex\", \"int\", \"Integer\", \"\",0\n"
    "   P: \"mass\", \"double\", \"Number\", \"U\",2.5\n  }\n }\n"
    " Model: 3, \"Model::Right\", \"Mesh\" {\n  Properties70: {\n"
    "   P: \"ScalingPivot\", \"Vector3D\", \"Vector\", \"\",1,0,0\n"
    "   P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",3,1,1\n  }\n }\n"
    "}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",3,0\n C: \"OO\",1,2\n C: \"OO\",1,3\n}\n";

// In half metres, with Z up.
const char sample_collada[] =
    "<?xml version='1.0'?><COLLADA version='1.4.1'>"
    "<asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>"
    "<library_geometries><geometry id='g' name='Plate'><mesh>"
    "<source id='p'><float_array id='pa' count='9'>0 0 0 1 0 0 0 2 3</float_array>"
    "<technique_common><accessor source='#pa' count='3' stride='3'><param name='X' type='float'/>"
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"
    "</source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
    "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles>"
    "</mesh></geometry></library_geometries>"
    "<library_visual_scenes><visual_scene id='s'>"
    "<node id='n' name='Door &amp; frame'><instance_geometry url='#g'/></node>"
    "</visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";

const char sample_3mf[] =
    "<?xml version='1.0'?><model unit='inch'><resources>"
    "<basematerials id='5'><base name='Red' displaycolor='#FF8000'/></basematerials>"
    "<object id='1' name='Nut &amp; bolt' pid='5' pindex='0'><mesh><vertices>"
    "<vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/><vertex x='0' y='2' z='3'/></vertices>"
    "<triangles><triangle v1='0' v2='1' v3='2'/></triangles></mesh></object>"
    "</resources><build><item objectid='1'/></build></model>";

// In millimetres. A door is a mapped copy of a wall's box.
const char sample_ifc[] =
    "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC2X3'));\nENDSEC;\nDATA;\n/* a door's wall */\n"
    "#1=IFCCARTESIANPOINT((0.,0.,0.));\n"
    "#2=IFCAXIS2PLACEMENT3D(#1,$,$);\n"
    "#3=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#2,$);\n"
    "#4=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);\n"
    "#5=IFCUNITASSIGNMENT((#4));\n"
    "#6=IFCPROJECT('0000000000000000000001',#99,'Project',$,$,$,$,(#3),#5);\n"
    "#7=IFCLOCALPLACEMENT($,#2);\n"
    "#8=IFCBUILDING('0000000000000000000002',#99,'House',$,$,#7,$,$,.ELEMENT.,$,$,$);\n"
    "#9=IFCRELAGGREGATES('0000000000000000000003',#99,$,$,#6,(#8));\n"
    "#10=IFCCARTESIANPOINT((500.,1000.));\n"
    "#11=IFCAXIS2PLACEMENT2D(#10,$);\n"
    "#12=IFCRECTANGLEPROFILEDEF(.AREA.,$,#11,1000.,2000.);\n"
    "#13=IFCDIRECTION((0.,0.,1.));\n"
    "#14=IFCEXTRUDEDAREASOLID(#12,#2,#13,3000.);\n"
    "#15=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#14));\n"
    "#16=IFCPRODUCTDEFINITIONSHAPE($,$,(#15));\n"
    "#17=IFCWALL('2O2Fr$t4X7Zf8NOew3FL_H',#99,'S\\X2\\00FC\\X0\\d_1',$,$,#7,#16,$);\n"
    "#18=IFCREPRESENTATIONMAP(#2,#15);\n"
    "#19=IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#1,$,$);\n"
    "#20=IFCMAPPEDITEM(#18,#19);\n"
    "#21=IFCSHAPEREPRESENTATION(#3,'Body','MappedRepresentation',(#20));\n"
    "#22=IFCPRODUCTDEFINITIONSHAPE($,$,(#21));\n"
    "#23=IFCDOOR('0000000000000000000004',#99,'Front \\X2\\6249D83DDEAA\\X0\\ "
    "\\X\\E9',$,$,#7,#22,$,$,$);\n"
    "#24=IFCRELCONTAINEDINSPATIALSTRUCTURE('0000000000000000000005',#99,$,$,(#17,#23),#8);\n"
    "#25=IFCPROPERTYSINGLEVALUE('FireRating',$,IFCLABEL('F90'),$);\n"
    "#26=IFCPROPERTYSET('0000000000000000000006',#99,'Common',$,(#25));\n"
    "#27=IFCRELDEFINESBYPROPERTIES('0000000000000000000007',#99,$,$,(#17),#26);\n"
    "#99=IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0);\n"
    "ENDSEC;\nEND-ISO-10303-21;\n";
