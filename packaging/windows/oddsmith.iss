; The Windows installer, for Inno Setup. build_app.py defines Version, App and Icon.

[Setup]
AppId=Oddsmith
AppName=Oddsmith
AppVersion={#Version}
DefaultDirName={autopf}\Oddsmith
DisableProgramGroupPage=yes
; For this user alone, so no administrator is needed.
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
ChangesEnvironment=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\oddsmithw.exe
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: path; Description: "Let terminals find the oddsmith command"
Name: desktop; Description: "Add a desktop shortcut"; Flags: unchecked

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Oddsmith"; Filename: "{app}\oddsmithw.exe"
Name: "{autodesktop}\Oddsmith"; Filename: "{app}\oddsmithw.exe"; Tasks: desktop

[Registry]
Root: HKA; Subkey: "Software\Classes\.oddsmith"; ValueType: string; ValueData: "Oddsmith.Workspace"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Oddsmith.Workspace"; ValueType: string; ValueData: "Oddsmith workspace"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Oddsmith.Workspace\DefaultIcon"; ValueType: string; ValueData: "{app}\oddsmithw.exe,0"
Root: HKA; Subkey: "Software\Classes\Oddsmith.Workspace\shell\open\command"; ValueType: string; ValueData: """{app}\oddsmithw.exe"" ""%1"""

[Run]
Filename: "{app}\oddsmithw.exe"; Description: "Open Oddsmith"; Flags: nowait postinstall skipifsilent

[Code]
procedure SetOnPath(Wanted: Boolean);
var
  Path, Entry: String;
  Position: Integer;
begin
  if not RegQueryStringValue(HKCU, 'Environment', 'Path', Path) then
    Path := '';
  Entry := ';' + ExpandConstant('{app}');
  Position := Pos(Lowercase(Entry) + ';', Lowercase(Path) + ';');
  if Wanted and (Position = 0) then
    RegWriteExpandStringValue(HKCU, 'Environment', 'Path', Path + Entry)
  else if (not Wanted) and (Position > 0) then
  begin
    Delete(Path, Position, Length(Entry));
    RegWriteExpandStringValue(HKCU, 'Environment', 'Path', Path);
  end;
end;

procedure CurStepChanged(CurStep: TSetupStep);
begin
  if CurStep = ssPostInstall then
    SetOnPath(WizardIsTaskSelected('path'));
end;

procedure CurUninstallStepChanged(CurUninstallStep: TUninstallStep);
begin
  if CurUninstallStep = usPostUninstall then
    SetOnPath(False);
end;
