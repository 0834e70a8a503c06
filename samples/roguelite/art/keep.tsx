<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="keep" tilewidth="16" tileheight="16" tilecount="432" columns="24">
 <image source="keep.png" width="384" height="288"/>
 <tile id="0">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="91">
  <animation>
   <frame tileid="91" duration="130"/>
   <frame tileid="92" duration="130"/>
   <frame tileid="93" duration="130"/>
   <frame tileid="94" duration="130"/>
  </animation>
 </tile>
 <tile id="101">
  <animation>
   <frame tileid="101" duration="130"/>
   <frame tileid="102" duration="130"/>
   <frame tileid="103" duration="130"/>
   <frame tileid="104" duration="130"/>
  </animation>
 </tile>
 <tile id="107">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="115">
  <animation>
   <frame tileid="115" duration="130"/>
   <frame tileid="116" duration="130"/>
   <frame tileid="117" duration="130"/>
   <frame tileid="118" duration="130"/>
  </animation>
 </tile>
 <tile id="125">
  <animation>
   <frame tileid="125" duration="130"/>
   <frame tileid="126" duration="130"/>
   <frame tileid="127" duration="130"/>
   <frame tileid="128" duration="130"/>
  </animation>
 </tile>
 <tile id="130">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="131">
  <animation>
   <frame tileid="131" duration="130"/>
   <frame tileid="132" duration="130"/>
   <frame tileid="133" duration="130"/>
   <frame tileid="134" duration="130"/>
  </animation>
 </tile>
 <tile id="140">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="155" duration="130"/>
   <frame tileid="156" duration="130"/>
   <frame tileid="157" duration="130"/>
   <frame tileid="158" duration="130"/>
  </animation>
 </tile>
 <tile id="163">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="164">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="165">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="166">
  <animation>
   <frame tileid="166" duration="220"/>
   <frame tileid="171" duration="220"/>
  </animation>
 </tile>
 <tile id="167">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="172">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="173">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="185">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="186">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="191">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="199">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="201">
  <properties>
   <property name="sprite" value="hero"/>
  </properties>
  <animation>
   <frame tileid="201" duration="200"/>
   <frame tileid="202" duration="200"/>
  </animation>
 </tile>
 <tile id="207">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="208">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="209">
  <properties>
   <property name="sprite" value="slime"/>
  </properties>
  <animation>
   <frame tileid="209" duration="200"/>
   <frame tileid="210" duration="200"/>
  </animation>
 </tile>
 <tile id="215">
  <properties>
   <property name="sprite" value="bat"/>
  </properties>
  <animation>
   <frame tileid="215" duration="200"/>
   <frame tileid="234" duration="200"/>
  </animation>
 </tile>
 <tile id="217">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="221">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="sprite" value="skeleton"/>
  </properties>
  <animation>
   <frame tileid="239" duration="200"/>
   <frame tileid="258" duration="200"/>
  </animation>
 </tile>
 <tile id="263">
  <properties>
   <property name="sprite" value="lich"/>
  </properties>
  <animation>
   <frame tileid="263" duration="200"/>
   <frame tileid="275" duration="200"/>
  </animation>
 </tile>
 <tile id="276">
  <properties>
   <property name="sprite" value="key"/>
  </properties>
 </tile>
 <tile id="277">
  <properties>
   <property name="sprite" value="lock"/>
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="sprite" value="exit"/>
  </properties>
 </tile>
 <tile id="282">
  <properties>
   <property name="sprite" value="potion"/>
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="sprite" value="treasure"/>
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="284" duration="260"/>
   <frame tileid="285" duration="260"/>
   <frame tileid="286" duration="260"/>
   <frame tileid="287" duration="260"/>
  </animation>
 </tile>
 <tile id="299">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="299" duration="260"/>
   <frame tileid="300" duration="260"/>
   <frame tileid="301" duration="260"/>
   <frame tileid="302" duration="260"/>
  </animation>
 </tile>
 <tile id="303">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="303" duration="260"/>
   <frame tileid="304" duration="260"/>
   <frame tileid="305" duration="260"/>
   <frame tileid="306" duration="260"/>
  </animation>
 </tile>
 <tile id="307">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="307" duration="260"/>
   <frame tileid="308" duration="260"/>
   <frame tileid="309" duration="260"/>
   <frame tileid="310" duration="260"/>
  </animation>
 </tile>
 <tile id="311">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="311" duration="260"/>
   <frame tileid="312" duration="260"/>
   <frame tileid="313" duration="260"/>
   <frame tileid="314" duration="260"/>
  </animation>
 </tile>
 <tile id="315">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="315" duration="260"/>
   <frame tileid="316" duration="260"/>
   <frame tileid="317" duration="260"/>
   <frame tileid="323" duration="260"/>
  </animation>
 </tile>
 <tile id="333">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="333" duration="260"/>
   <frame tileid="334" duration="260"/>
   <frame tileid="335" duration="260"/>
   <frame tileid="336" duration="260"/>
  </animation>
 </tile>
 <tile id="337">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="337" duration="260"/>
   <frame tileid="338" duration="260"/>
   <frame tileid="339" duration="260"/>
   <frame tileid="340" duration="260"/>
  </animation>
 </tile>
 <tile id="341">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="341" duration="260"/>
   <frame tileid="342" duration="260"/>
   <frame tileid="343" duration="260"/>
   <frame tileid="344" duration="260"/>
  </animation>
 </tile>
 <tile id="345">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="345" duration="260"/>
   <frame tileid="346" duration="260"/>
   <frame tileid="347" duration="260"/>
   <frame tileid="348" duration="260"/>
  </animation>
 </tile>
 <tile id="349">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="349" duration="260"/>
   <frame tileid="350" duration="260"/>
   <frame tileid="351" duration="260"/>
   <frame tileid="352" duration="260"/>
  </animation>
 </tile>
 <tile id="353">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="353" duration="260"/>
   <frame tileid="354" duration="260"/>
   <frame tileid="355" duration="260"/>
   <frame tileid="356" duration="260"/>
  </animation>
 </tile>
 <tile id="357">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="357" duration="260"/>
   <frame tileid="358" duration="260"/>
   <frame tileid="359" duration="260"/>
   <frame tileid="360" duration="260"/>
  </animation>
 </tile>
 <tile id="361">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="361" duration="260"/>
   <frame tileid="362" duration="260"/>
   <frame tileid="363" duration="260"/>
   <frame tileid="364" duration="260"/>
  </animation>
 </tile>
 <tile id="365">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="365" duration="260"/>
   <frame tileid="366" duration="260"/>
   <frame tileid="367" duration="260"/>
   <frame tileid="368" duration="260"/>
  </animation>
 </tile>
 <tile id="369">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="369" duration="260"/>
   <frame tileid="370" duration="260"/>
   <frame tileid="371" duration="260"/>
   <frame tileid="372" duration="260"/>
  </animation>
 </tile>
 <tile id="373">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="373" duration="260"/>
   <frame tileid="374" duration="260"/>
   <frame tileid="375" duration="260"/>
   <frame tileid="376" duration="260"/>
  </animation>
 </tile>
 <tile id="377">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="377" duration="260"/>
   <frame tileid="378" duration="260"/>
   <frame tileid="379" duration="260"/>
   <frame tileid="380" duration="260"/>
  </animation>
 </tile>
 <tile id="397">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="397" duration="260"/>
   <frame tileid="398" duration="260"/>
   <frame tileid="399" duration="260"/>
   <frame tileid="400" duration="260"/>
  </animation>
 </tile>
 <tile id="401">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="401" duration="260"/>
   <frame tileid="402" duration="260"/>
   <frame tileid="403" duration="260"/>
   <frame tileid="404" duration="260"/>
  </animation>
 </tile>
 <tile id="405">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="405" duration="260"/>
   <frame tileid="406" duration="260"/>
   <frame tileid="407" duration="260"/>
   <frame tileid="408" duration="260"/>
  </animation>
 </tile>
 <tile id="409">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="409" duration="260"/>
   <frame tileid="410" duration="260"/>
   <frame tileid="411" duration="260"/>
   <frame tileid="412" duration="260"/>
  </animation>
 </tile>
 <tile id="413">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="414">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="415">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="416">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="417">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="418">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="419">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="420">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="421">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Wall tops" type="mixed" tile="-1">
   <wangcolor name="Rock" color="#a09db0" tile="-1" probability="1"/>
   <wangcolor name="Inside" color="#3fa0b0" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,2"/>
   <wangtile tileid="2" wangid="1,1,1,1,1,2,1,1"/>
   <wangtile tileid="3" wangid="1,1,1,2,1,1,1,1"/>
   <wangtile tileid="4" wangid="1,2,1,1,1,1,1,1"/>
   <wangtile tileid="5" wangid="1,1,1,1,1,2,1,2"/>
   <wangtile tileid="6" wangid="1,1,1,2,1,1,1,2"/>
   <wangtile tileid="7" wangid="1,1,1,2,1,2,1,1"/>
   <wangtile tileid="8" wangid="1,2,1,1,1,1,1,2"/>
   <wangtile tileid="9" wangid="1,2,1,1,1,2,1,1"/>
   <wangtile tileid="10" wangid="1,2,1,2,1,1,1,1"/>
   <wangtile tileid="11" wangid="1,1,1,2,1,2,1,2"/>
   <wangtile tileid="12" wangid="1,2,1,1,1,2,1,2"/>
   <wangtile tileid="13" wangid="1,2,1,2,1,1,1,2"/>
   <wangtile tileid="14" wangid="1,2,1,2,1,2,1,1"/>
   <wangtile tileid="15" wangid="1,2,1,2,1,2,1,2"/>
   <wangtile tileid="16" wangid="1,1,1,1,1,2,2,2"/>
   <wangtile tileid="17" wangid="1,1,1,2,2,2,1,1"/>
   <wangtile tileid="18" wangid="1,2,2,2,1,1,1,1"/>
   <wangtile tileid="19" wangid="2,2,1,1,1,1,1,2"/>
   <wangtile tileid="20" wangid="1,1,1,2,1,2,2,2"/>
   <wangtile tileid="21" wangid="1,1,1,2,2,2,1,2"/>
   <wangtile tileid="22" wangid="1,2,1,1,1,2,2,2"/>
   <wangtile tileid="23" wangid="1,2,1,2,2,2,1,1"/>
   <wangtile tileid="24" wangid="1,2,2,2,1,1,1,2"/>
   <wangtile tileid="25" wangid="1,2,2,2,1,2,1,1"/>
   <wangtile tileid="26" wangid="2,2,1,1,1,2,1,2"/>
   <wangtile tileid="27" wangid="2,2,1,2,1,1,1,2"/>
   <wangtile tileid="28" wangid="1,2,1,2,1,2,2,2"/>
   <wangtile tileid="29" wangid="1,2,1,2,2,2,1,2"/>
   <wangtile tileid="30" wangid="1,2,2,2,1,2,1,2"/>
   <wangtile tileid="31" wangid="2,2,1,2,1,2,1,2"/>
   <wangtile tileid="32" wangid="1,1,1,2,2,2,2,2"/>
   <wangtile tileid="33" wangid="1,2,2,2,2,2,1,1"/>
   <wangtile tileid="34" wangid="2,2,1,1,1,2,2,2"/>
   <wangtile tileid="35" wangid="2,2,2,2,1,1,1,2"/>
   <wangtile tileid="36" wangid="1,2,1,2,2,2,2,2"/>
   <wangtile tileid="37" wangid="1,2,2,2,1,2,2,2"/>
   <wangtile tileid="38" wangid="1,2,2,2,2,2,1,2"/>
   <wangtile tileid="39" wangid="2,2,1,2,1,2,2,2"/>
   <wangtile tileid="40" wangid="2,2,1,2,2,2,1,2"/>
   <wangtile tileid="41" wangid="2,2,2,2,1,2,1,2"/>
   <wangtile tileid="42" wangid="1,2,2,2,2,2,2,2"/>
   <wangtile tileid="43" wangid="2,2,1,2,2,2,2,2"/>
   <wangtile tileid="44" wangid="2,2,2,2,1,2,2,2"/>
   <wangtile tileid="45" wangid="2,2,2,2,2,2,1,2"/>
   <wangtile tileid="46" wangid="2,2,2,2,2,2,2,2"/>
  </wangset>
 </wangsets>
</tileset>
